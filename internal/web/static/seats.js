import { capital, field, fill, h, named, select } from "./dom.js";

/**
 * Who drives each car, under what name and in what colour.
 * @param {Menu} menu @param {string[]} runs @param {boolean} atTable
 */
export function seatFields(menu, runs, atTable) {
  const person = atTable ? "table" : "human";
  /** @type {[string, string][]} */
  const options = [[person, "A person"]];
  for (const { driver, label } of menu.levels) if (!atTable || !driver.startsWith("search")) options.push([driver, label]);
  for (const run of runs) options.push([`run:${run}`, run]);
  const usual = atTable ? [person, person, "champion", "champion"] : [person, "cautious", "cautious", "racer", "racer", "champion"];
  const element = h("div", { class: "seats stack" });

  const seats = menu.colours.slice(0, menu.most_cars).map((ownColour, seat) => {
    const driver = select([...options, ["", "Nobody"]], usual[seat] ?? "");
    const name = h("input", { value: seat === 0 && !atTable ? "You" : `Player ${seat + 1}`, maxlength: 40, "aria-label": `Name for seat ${seat + 1}` });
    const colour = select(named(menu.colours), ownColour);
    colour.ariaLabel = `Colour for seat ${seat + 1}`;
    driver.addEventListener("change", draw);
    colour.addEventListener("change", () => swapColours(seat));
    return { driver, name, colour, was: ownColour, row: h("div", { class: "seat" }, field(`Seat ${seat + 1}`, driver), colour, name) };
  });

  /** The seat that had a colour takes the one that was given up. @param {number} changed */
  function swapColours(changed) {
    const { colour, was } = seats[changed];
    for (const other of seats) if (other.colour !== colour && other.colour.value === colour.value) other.colour.value = was;
    for (const seat of seats) seat.was = seat.colour.value;
  }

  /** One empty seat shows after the last that is taken. */
  function draw() {
    const last = seats.findLastIndex(({ driver }) => driver.value);
    seats.forEach(({ driver, name, colour, row }, seat) => {
      [name.hidden, colour.hidden, row.hidden] = [driver.value !== person, !driver.value, seat > last + 1];
    });
  }

  fill(element, seats.map(({ row }) => row));
  draw();
  const read = () => seats.filter(({ driver }) => driver.value).map(({ driver, name, colour }) =>
    ({ driver: driver.value, name: name.hidden ? driver.selectedOptions[0].text : name.value || capital(colour.value), colour: colour.value }));
  return { element, read };
}
