// What scripts/site writes.
interface Part { file: string; size: number }
declare const SITE: { version: string; pages: string[]; parts: string[] };
declare module "*wasm_exec.js";
