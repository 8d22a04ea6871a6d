// What the server sends. internal/ui/display and internal/play/live say what each key means.
interface Place { space: number; spot: number }
interface Spot { x: number; y: number; heading: number }
interface Card { name: string; face: string; note: string; held?: boolean }
interface Car extends Place {
  distance: number; lap: number; result: number; gone: boolean; where: string;
  gauges: { name: string; value: number; most: number }[] | null;
  cards: Card[] | null;
}
interface Choice {
  action: number; label: string; note: string; group: string; risk: string;
  by_cards: boolean; cards: string[] | null; lands: Place[] | null;
}
interface Turn { round: number; seat: number; text: string; car: Car | null; spun: boolean }
interface End extends Place { distance: number; lane: number; where: string }
interface Seen {
  round: number; laps: number; cars: Car[]; hand: Card[] | null; notes: string[] | null;
  marks: { space: number; text: string }[] | null;
  decision: { prompt: string; choices: Choice[] } | null;
}
interface State extends Seen {
  revision: number; on_turn: number; over: boolean; can_undo: boolean;
  turns: Turn[]; first_turn: number; fresh_turn: number;
  form: { ends: End[]; speeds: string[] | null } | null;
}
interface Stage { title: string; names: string[]; svg: string; spots: Spot[][] }
interface Story extends Stage { turns: Turn[]; end: Seen }
interface Tip { action: number; liking: number; win: number }
interface Slip { round: number; turn: number; where: string; played: string; better: string; cost: number }
interface Curve { name: string; points: [number, number][] }
interface Menu { name: string; circuits: string[]; rules: string[]; garages: string[] | null; levels: { driver: string; label: string }[] }
interface Home {
  games: Menu[]; replays: string[]; runs: string[];
  races: { id: string; title: string; started: string; companion: boolean; over: boolean }[];
}

/** What a page's panels can ask of it. */
interface Table {
  id: string; names: string[]; state: State; track: import("./track.js").Track;
  send(route: string, move?: object): void;
}
type Child = Node | string | number | false | null | undefined;
