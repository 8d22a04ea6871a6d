// What the server sends. internal/ui/display and internal/play say what each key means.
interface Place { space: number; spot: number }
interface Spot { x: number; y: number; heading: number }
interface Card { name: string; title: string; face: string; note: string; held?: boolean }
interface Car extends Place {
  distance: number; lap: number; result: number; gone: boolean; where: string;
  gauges: { name: string; value: number; most: number }[] | null;
  cards: Card[] | null;
}
interface Choice {
  action: number; then?: number[]; label: string; note: string; group: string; risk: string;
  by_cards: boolean; cards: string[] | null; lands: Place[] | null;
}
interface Turn { round: number; seat: number; text: string; car: Car | null; spun: boolean }
interface End extends Place { distance: number; lane: number; where: string; stopped?: boolean }
interface Seen {
  round: number; laps: number; cars: Car[]; hand: Card[] | null; notes: string[] | null; help: string[] | null;
  piles: { name: string; cards: string[] | null }[] | null;
  marks: { space: number; text: string }[] | null;
  decision: { prompt: string; choices: Choice[] } | null;
}
interface State extends Seen {
  revision: number; on_turn: number; over: boolean; can_undo: boolean;
  turns: Turn[]; first_turn: number; fresh_turn: number;
  form: { ends: End[]; speeds: string[] | null } | null;
  choosing: boolean; put_back: number[] | null;
}
interface Drivers { names: string[]; colours: string[] }
interface Stage extends Drivers { title: string; svg: string; spots: Spot[][] }
interface Story extends Stage { turns: Turn[]; end: Seen }
interface Race extends Stage { companion: boolean; people: number[]; season: string; state: State }

interface Worth { places: number; spaces: number }
interface Advice { place: number; tips: { choice: number; reason: string; loss: Worth }[] }
interface Moment { round: number; turn: number }
interface Review {
  seat: number; name: string; expected: number; place: number; lost: Worth; luck: Worth; rate: number; grade: string;
  slips: (Moment & { where: string; played: string; better: string; reason: string; loss: Worth })[] | null;
  breaks: (Moment & { luck: Worth })[] | null;
}
interface Outing { id: string; title: string; started: string; name: string; rate: number; grade: string }

interface Option { value: string; label: string }
interface Question { label: string; options: Option[] }
interface Total {
  seat: number; name: string; colour: string; points: number;
  places: number[] | null; scores: number[] | null; cards: string[] | null; holds_cards: boolean;
}
interface Season {
  title: string; started: string; companion: boolean; next: number; can_retract: boolean;
  races: { title: string; about: string; begun: boolean; entered: boolean }[];
  standings: Total[]; upgrades: Card[] | null; questions: Question[] | null;
}

interface Curve { name: string; points: [number, number][] }
interface Menu {
  name: string; circuits: string[]; usual: string; rules: string[]; seasons: string[] | null;
  choices: Record<string, string[]> | null; levels: { driver: string; label: string }[]; most_cars: number; colours: string[];
}
interface Home {
  games: Menu[]; replays: string[]; runs: string[]; seasons: (Season & { id: string })[];
  races: { id: string; title: string; started: string; companion: boolean; over: boolean; in_season: boolean }[];
}

/** What a race's panels can ask of its page. */
interface Table extends Race {
  id: string; track: import("./track.js").Track;
  send(route: string, move?: object): void;
}
type Child = Node | string | number | false | null | undefined;
