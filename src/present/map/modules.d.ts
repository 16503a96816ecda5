// scripts/build-worker.ts puts these files beside the Worker, and the runtime loads them as modules.

declare module "*.wasm" {
  const compiled: WebAssembly.Module;
  export default compiled;
}

declare module "*.bin" {
  const bytes: ArrayBuffer;
  export default bytes;
}
