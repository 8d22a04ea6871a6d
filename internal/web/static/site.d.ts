// What the server sends to the Files, Training and Editor pages. The Go types of the same keys say what each means.
interface OwnFile { game: string; kind: "circuit" | "ruleset" | "season"; name: string }
interface Imported { added: number; known: number; differing: string[] }
interface Run {
  name: string; game: string; state: "live" | "stopped" | "finished"; updated: string;
  steps: number; seconds: number; spent: number; rivals: number;
  wins: { against: string; rate: number }[]; fault?: string;
}
interface RunWithCurves extends Run { curves: Curve[] }
interface Control { label: string; kind: "text" | "number" | "check" | "select" | "button"; value: string; options?: Option[] }
interface Draft {
  circuit: { name?: string }; space: number; title: string; whole: Control[]; here: Control[];
  faults: string[] | null; remarks: string[] | null; stage: Stage | null; yaml: string;
}
