import { fill, h, svg } from "./dom.js";

/** The width of the drawing that shows while it follows a car. */
const CLOSE_UP = 620;
/** In pixels of the screen. */
const FINGER = 44;

/** The circuit with its cars. */
export class Track {
  /** @param {Stage} stage */
  constructor(stage) {
    this.spots = stage.spots;
    // The drawing is the server's own, with any text in it escaped.
    this.drawing = /** @type {SVGSVGElement} */ (/** @type {unknown} */ (document.importNode(new DOMParser().parseFromString(stage.svg, "image/svg+xml").documentElement, true)));
    this.whole = this.drawing.getAttribute("viewBox") ?? "";
    this.drawing.querySelector("rect")?.remove(); // the page has the background
    this.marks = svg("g");
    this.options = svg("g");
    this.scale = stage.spots[0].length > 2 ? 0.85 : 1.2; // a board's lanes are narrow
    this.cars = stage.names.map((name, seat) => {
      const body = svg("g", {}, [-11, 5].map((x) => svg("rect", { x, y: -9, width: 7, height: 18, rx: 2 })), svg("path", { d: "M-14-7H5L16-2.500V2.500L5 7H-14z" }));
      const group = svg("g", { class: `car colour-${stage.colours[seat]} gone` }, svg("title", {}, name), svg("circle", { r: 21 }), body, svg("text", { x: -1, y: 4 }, seat + 1));
      return { group, body, at: /** @type {Car | null} */ (null) };
    });
    this.drawing.append(this.marks, this.options, ...this.cars.map((car) => car.group));

    this.followed = 0;
    /** Places that a close-up must show too. @type {Place[]} */
    this.wanted = [];
    /** The rings on show, which a tap near one picks. @type {{ place: Place, pick: () => void }[]} */
    this.pickable = [];
    this.drawing.addEventListener("click", (event) => this.nearest(event, this.pickable)?.pick());
    this.isClose = matchMedia("(max-width: 860px)").matches;
    /** Each showing of cars takes a number, so that a later one stops the animation of an earlier. */
    this.showing = 0;
    this.title = h("h1");
    this.zoom = h("button", { onclick: () => ((this.isClose = !this.isClose), this.frame()) });
    this.element = h("div", { class: "map" }, this.title, this.drawing, this.zoom);
    this.frame();
  }

  /** @param {Place} place */
  spot({ space, spot }) {
    const row = this.spots[((space % this.spots.length) + this.spots.length) % this.spots.length];
    return row[Math.min(spot, row.length - 1)];
  }

  /** Where a pointer is, in the drawing. @param {{ clientX: number, clientY: number }} event */
  pointOf({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.drawing.getScreenCTM()?.inverse());
  }

  /**
   * The target nearest to a pointer, if any is within a finger's width.
   * @template {{ place: Place }} T
   * @param {{ clientX: number, clientY: number }} event @param {T[]} targets
   */
  nearest(event, targets) {
    const [at, reach] = [this.pointOf(event), FINGER / (this.drawing.getScreenCTM()?.a ?? 1)];
    const away = (/** @type {T} */ { place }) => Math.hypot(this.spot(place).x - at.x, this.spot(place).y - at.y);
    return targets.filter((target) => away(target) < reach).sort((a, b) => away(a) - away(b))[0];
  }

  /** Follows a car, and rings it. @param {number} seat */
  own(seat) {
    this.followed = seat;
    this.cars.forEach(({ group }, other) => group.classList.toggle("own", other === seat));
  }

  frame() {
    const car = this.cars[this.followed]?.at;
    this.zoom.textContent = this.isClose ? "Whole track" : "Close up";
    if (!this.isClose || !car) return this.drawing.setAttribute("viewBox", this.whole);
    const ahead = [...[-1, 3, 7, 11, 14].map((spaces) => ({ space: car.space + spaces, spot: 0 })), ...this.wanted].map((place) => this.spot(place));
    const [xs, ys] = [ahead.map((spot) => spot.x), ahead.map((spot) => spot.y)];
    const [width, height] = [Math.max(CLOSE_UP, Math.max(...xs) - Math.min(...xs) + 150), Math.max(CLOSE_UP * 0.5, Math.max(...ys) - Math.min(...ys) + 150)];
    const middle = (/** @type {number[]} */ values) => (Math.min(...values) + Math.max(...values)) / 2;
    this.drawing.setAttribute("viewBox", `${middle(xs) - width / 2} ${middle(ys) - height / 2} ${width} ${height}`);
  }

  /** @param {number} seat @param {Spot} spot */
  put(seat, { x, y, heading }) {
    this.cars[seat].group.setAttribute("transform", `translate(${x} ${y}) scale(${this.scale})`);
    this.cars[seat].body.setAttribute("transform", `rotate(${heading})`);
  }

  /** @param {number} seat @param {Car | null} car */
  settle(seat, car) {
    this.cars[seat].at = car;
    this.cars[seat].group.classList.toggle("gone", !car || car.gone);
    if (car) this.put(seat, this.spot(car));
    if (seat === this.followed) this.frame();
  }

  /**
   * Drives the cars through some turns, one after another, and ends with all where they stand.
   * @param {(Car | null)[]} cars
   * @param {Turn[]} turns
   */
  async show(cars, turns = []) {
    const showing = ++this.showing;
    for (const { seat, car } of matchMedia("(prefers-reduced-motion)").matches ? [] : turns) {
      const from = car && this.cars[seat].at;
      if (!car || !from) continue;
      const spaces = car.distance - from.distance;
      const [began, time] = [performance.now(), Math.min(45 * spaces, 380)];
      for (let now = began; now < began + time; now = await new Promise(requestAnimationFrame)) {
        if (showing !== this.showing) return;
        const gone = Math.max(0, (spaces * (now - began)) / time);
        const [a, b] = [0, 1].map((next) => this.spot({ space: from.space + Math.floor(gone) + next, spot: car.spot }));
        this.put(seat, { x: a.x + (b.x - a.x) * (gone % 1), y: a.y + (b.y - a.y) * (gone % 1), heading: b.heading });
      }
      if (showing !== this.showing) return;
      this.settle(seat, car);
    }
    cars.forEach((car, seat) => this.settle(seat, car));
  }

  /** @param {Seen["marks"]} marks */
  mark(marks) {
    fill(this.marks, (marks ?? []).map(({ space, text }) => {
      const [inner, outer] = [0, 1].map((spot) => this.spot({ space: space + 1, spot }));
      return svg("text", { class: "mark", x: inner.x + 2.2 * (inner.x - outer.x), y: inner.y + 2.2 * (inner.y - outer.y) }, text);
    }));
  }

  /**
   * Shows where a choice lands, and rings that pick other choices.
   * @param {Place[]} lands
   * @param {boolean} isRisky
   * @param {{ place: Place, pick: () => void }[]} others
   */
  preview(lands = [], isRisky = false, others = []) {
    const ring = (/** @type {Place} */ place, /** @type {object} */ attributes) => svg("circle", { cx: this.spot(place).x, cy: this.spot(place).y, r: 7.5 * this.scale, ...attributes });
    fill(this.options,
      others.map(({ place }) => ring(place, { class: "option" })),
      lands.map((place) => ring(place, { class: isRisky ? "landing risky" : "landing" })));
    [this.wanted, this.pickable] = [lands, others];
    this.frame();
  }
}
