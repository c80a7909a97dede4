// @ts-check
// node wasi.cjs PROGRAM [ARGUMENT...]
// Runs a WASI program on this machine's files.
"use strict";
const { readFileSync } = require("node:fs");
const { setFlagsFromString } = require("node:v8");
const { WASI } = require("node:wasi");

// Once memory has grown far, Node.js 20 collects garbage inside a fast call to WASI, and crashes.
setFlagsFromString("--no-turbo-fast-api-calls");

const args = process.argv.slice(2);
const options = {
  version: "preview1",
  args,
  // WASI has no current folder: the runner enters this one itself.
  env: { ...process.env, PWD: process.cwd() },
  preopens: { "/": "/" },
  returnOnExit: true,
};
const wasi = new WASI(options);
const program = new WebAssembly.Module(readFileSync(args[0]));
const instance = new WebAssembly.Instance(program, { wasi_snapshot_preview1: wasi.wasiImport });
process.exitCode = wasi.start(instance);
