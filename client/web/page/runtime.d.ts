// The JavaScript that Emscripten makes for the C client.
declare module "breakout-runtime" {
  export interface Runtime {
    ccall(name: string, result: string | null, types: string[], values: unknown[]): any;
    SDL2?: { audioContext?: AudioContext };
  }
  export default function createRuntime(options: object): Promise<Runtime>;
}

interface Window {
  breakout: { describe(): object };
}
