// @ts-check
// A samestep runner for games in JavaScript, as docs/how-to/port.md describes. It asks for scripts in
// normal form and writes unhashed files, so it needs no full parser and no hash function.
//
// Words in scripts and strings in the state are bytes, not Unicode. Each string here therefore
// holds one byte per character, which Node.js calls "latin1".
import { Buffer } from "node:buffer";
import { appendFileSync, closeSync, openSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";

/** @typedef {{type: string, path: string, bytes: Buffer}} Field */
/** @typedef {{step(commands: Command[]): void, describe(): Field[]}} Game */
/**
 * @typedef {object} Simulation
 * @property {string} name
 * @property {number} version
 * @property {Record<string, bigint | number | string>} rules integers, floats and texts
 * @property {new (setup: Setup) => Game} Game
 */
/**
 * @typedef {object} Script
 * @property {string} text
 * @property {bigint} seed
 * @property {number} players
 * @property {number} frames
 * @property {Map<string, string>} settings
 * @property {{first: number, last: number, commands: Command[]}[]} spans in order, and disjoint
 */

/** Thrown by a game for input that it does not accept. */
export class Refusal extends Error {}

class UsageError extends Error {}

export class Setup {
  /** @param {Script} script */
  constructor({ seed, players, settings }) {
    this.seed = seed;
    this.players = players;
    this.settings = settings;
    this.unread = new Set(settings.keys());
  }

  /**
   * @param {string} name
   * @param {bigint} fallback
   * @param {bigint} least
   * @param {bigint} most
   * @returns {bigint}
   */
  integer(name, fallback, least, most) {
    this.unread.delete(name);
    const word = this.settings.get(name);
    return word === undefined ? fallback : parseInteger(word, `the setting ${name}`, least, most);
  }
}

export class Command {
  /**
   * @param {number} player
   * @param {string} verb
   * @param {string[]} words the arguments
   */
  constructor(player, verb, words) {
    this.player = player;
    this.verb = verb;
    this.arguments = words;
  }

  /**
   * @param {number} index
   * @returns {string}
   */
  word(index) {
    if (index < this.arguments.length) return this.arguments[index];
    throw new Refusal(`argument ${index + 1} of ${this.verb} is missing.`);
  }

  /**
   * @param {number} index
   * @returns {bigint}
   */
  integer(index) {
    const role = `argument ${index + 1} of ${this.verb}`;
    return parseInteger(this.word(index), role, -(2n ** 63n), 2n ** 63n - 1n);
  }
}

/**
 * @param {`${"i" | "u"}${8 | 16 | 32 | 64}`} type
 * @param {string} path
 * @param {bigint | number} value
 * @returns {Field}
 */
export function integerField(type, path, value) {
  const bytes = Buffer.alloc(8);
  bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)));
  return { type, path, bytes: bytes.subarray(0, Number(type.slice(1)) / 8) };
}

/**
 * @param {"f32" | "f64"} type
 * @param {string} path
 * @param {number} value
 * @returns {Field}
 */
export function floatField(type, path, value) {
  const bytes = Buffer.alloc(type === "f32" ? 4 : 8);
  if (type === "f32") bytes.writeFloatLE(value);
  else bytes.writeDoubleLE(value);
  return { type, path, bytes };
}

/**
 * @param {string} path
 * @param {string} value one byte per character
 * @returns {Field}
 */
export function stringField(path, value) {
  const bytes = Buffer.alloc(4 + value.length);
  bytes.writeUInt32LE(value.length);
  bytes.write(value, 4, "latin1");
  return { type: "string", path, bytes };
}

/** @type {(text: string) => string} */
const hex = (text) => Buffer.from(text, "latin1").toString("hex");

/** @type {(text: string) => string} */
const quote = (text) =>
  `"${text.replace(/["\\]/g, "\\$&").replace(/[^ -~]/g, (byte) => `\\x${hex(byte)}`)}"`;

/** @type {(text: string) => string} */
const bareOrQuoted = (text) => (/^$|[^!-~]|["#\\]/.test(text) ? quote(text) : text);

/**
 * @param {string} line
 * @returns {string[]}
 */
function splitWords(line) {
  /** @type {(match: string, digits: string | undefined, literal: string) => string} */
  const unescape = (_, digits, literal) =>
    digits ? String.fromCharCode(parseInt(digits, 16)) : literal;
  return [...line.matchAll(/"((?:[^"\\]|\\.)*)"|[^ ]+/g)].map(
    ([word, quoted]) => quoted?.replace(/\\x([0-9a-f]{2})|\\(.)/g, unescape) ?? word,
  );
}

/**
 * @param {string} word
 * @param {string} role what a refusal calls the word
 * @param {bigint} least
 * @param {bigint} most
 * @returns {bigint}
 */
function parseInteger(word, role, least, most) {
  const [, sign, digits] = /^([+-]?)(\d+|0x[\da-fA-F]+)$/.exec(word) ?? [];
  const value = digits ? BigInt(digits) * (sign === "-" ? -1n : 1n) : undefined;
  if (value !== undefined && value >= least && value <= most) return value;
  throw new Refusal(`${role} must be an integer from ${least} to ${most}, not \`${word}\`.`);
}

/**
 * Drops what a checkout may have added: a byte-order mark and carriage returns.
 * @type {(text: string) => string}
 */
const normalize = (text) => text.replace(/^\xef\xbb\xbf|\r/g, "");

/**
 * @param {string} file
 * @returns {Script}
 */
function readScript(file) {
  /** @type {(where: string) => UsageError} */
  const notNormal = (where) => new UsageError(`${where}: expected a script in normal form.`);
  const text = normalize(readFileSync(file, "latin1"));
  const header = /^samestep-script 1\nseed (\d+)\nplayers (\d+)\nframes (\d+)\n/.exec(text);
  if (!header || !text.endsWith("\n")) throw notNormal(file);
  const [players, frames] = header.slice(2).map(Number);
  /** @type {Script} */
  const script = { text, seed: BigInt(header[1]), players, frames, settings: new Map(), spans: [] };

  for (const [index, line] of text.split("\n").slice(0, -1).entries()) {
    // Equal states reach the same goals, so a port need not check them.
    if (index < 4 || line.startsWith("goal ")) continue;
    const words = splitWords(line);
    if (words[0] === "set" && words.length === 3) {
      script.settings.set(words[1], words[2]);
      continue;
    }
    const [first, last, player] = /^(\d+)\.\.(\d+) (\d+) ./.exec(line)?.slice(1).map(Number) ?? [];
    const command = new Command(player, words[2], words.slice(3));
    const span = script.spans.at(-1);
    if (span && span.first === first && span.last === last) span.commands.push(command);
    else if (first > (span?.last ?? 0)) script.spans.push({ first, last, commands: [command] });
    else throw notNormal(`${file}:${index + 1}`);
  }
  return script;
}

/**
 * Yields the game once for each frame, from frame 0.
 * @param {Simulation} simulation
 * @param {Script} script
 * @returns {Generator<Game>}
 */
function* play(simulation, script) {
  const setup = new Setup(script);
  const game = new simulation.Game(setup);
  const [unread] = setup.unread;
  if (unread !== undefined) throw new Refusal(`nothing reads the setting ${unread}.`);
  yield game;
  for (let frame = 1, spanIndex = 0; frame <= script.frames; frame++) {
    const span = script.spans.at(spanIndex);
    game.step(span && frame >= span.first ? span.commands : []);
    if (frame === span?.last) spanIndex++;
    yield game;
  }
}

/**
 * @param {Simulation} simulation
 * @returns {string} what stands for the rules digest in an unhashed file
 */
function unhashedRules({ rules }) {
  const lines = Object.entries(rules).map(([name, value]) => {
    const key = bareOrQuoted(name);
    if (typeof value === "bigint") return `${key} integer ${value}\n`;
    if (typeof value === "string") return `${key} text ${bareOrQuoted(value)}\n`;
    return `${key} float ${floatField("f64", name, value).bytes.reverse().toString("hex")}\n`;
  });
  return `=${hex(lines.sort().join(""))}`;
}

/**
 * @param {Simulation[]} simulations
 * @returns {Generator<string>}
 */
function* listing(simulations) {
  yield "samestep-runner 1 unhashed\nscripts normal\n";
  for (const simulation of simulations) {
    yield `simulation ${simulation.name} ${simulation.version} ${unhashedRules(simulation)}\n`;
  }
  yield "end\n";
}

/** @returns {Generator<string>} */
function* traits() {
  /** @type {Record<string, string | undefined>} */
  const usualNames = { x64: "x86_64", ia32: "x86", arm64: "aarch64", win32: "windows" };
  yield "samestep-traits 1 unhashed\n";
  yield `trait cpu ${usualNames[process.arch] ?? process.arch}\n`;
  yield `trait system ${usualNames[process.platform] ?? process.platform}\n`;
  yield `trait compiler node\ntrait compiler-version ${process.versions.node}\n`;
  yield "end\n";
}

/**
 * @param {Simulation} simulation
 * @param {Script} script
 * @returns {Generator<string>}
 */
function* trace(simulation, script) {
  yield `samestep-trace 1 unhashed\nsimulation ${simulation.name}\nversion ${simulation.version}\n`;
  yield `rules ${unhashedRules(simulation)}\nscript =${hex(script.text)}\n`;
  yield `hash xxh3-64\nframes ${script.frames}\n`;
  let frame = 0;
  try {
    for (const game of play(simulation, script)) {
      const state = Buffer.concat(game.describe().map((field) => field.bytes));
      yield `${frame++} =${state.toString("hex")}\n`;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    yield `stop ${frame} damaged ${quote(error.message)}\n`;
  }
  yield "end\n";
}

/**
 * @param {Simulation} simulation
 * @param {Script} script
 * @param {string} frameWord
 * @returns {string[]}
 */
function dump(simulation, script, frameWord) {
  const wanted = /^\d+$/.test(frameWord) ? Number(frameWord) : Infinity;
  if (wanted > script.frames) {
    throw new UsageError(`the frame must be from 0 to ${script.frames}, not \`${frameWord}\`.`);
  }
  const frames = play(simulation, script);
  for (let frame = 0; frame < wanted; frame++) frames.next();
  const [game] = frames;
  const fields = game.describe().map(
    ({ type, bytes, path }) => `${type} ${bytes.toString("hex")} ${bareOrQuoted(path)}\n`,
  );
  return [`samestep-dump 1 unhashed\nframe ${wanted}\n`, ...fields, "end\n"];
}

/**
 * @param {Simulation[]} simulations
 * @param {string} folder
 * @returns {Generator<string>}
 */
function* packResult(simulations, folder) {
  const file = join(folder, "pack.txt");
  const text = readFileSync(file, "latin1");
  const [signature, ...lines] = normalize(text).split("\n");
  if (signature !== "samestep-pack 1") throw new UsageError(`${file}: expected a pack.`);
  yield `samestep-result 1\n${text}`;
  yield* listing(simulations);
  yield* traits();
  for (const [job, name, digest, frame] of lines.map(splitWords)) {
    const simulation = simulations.find((held) => held.name === name);
    if (!simulation || (job !== "trace" && job !== "dump")) continue;
    const script = readScript(join(folder, `${digest}.script`));
    yield* job === "trace" ? trace(simulation, script) : dump(simulation, script, frame);
  }
}

/** @type {Record<string, Record<string, string>>} */
const optionsByCommand = {
  list: { "--output": "FILE" },
  trace: { "--simulation": "NAME", "--script": "FILE", "--output": "FILE" },
  dump: { "--simulation": "NAME", "--script": "FILE", "--frame": "N", "--output": "FILE" },
  traits: { "--output": "FILE" },
  pack: { "--pack": "DIR", "--output": "FILE" },
};

/**
 * @param {string[]} words
 * @returns {{command: string, options: Record<string, string>}}
 */
function parseCommandLine([command, ...words]) {
  const usage = Object.entries(optionsByCommand).map(([name, options]) =>
    ["\n  node", basename(process.argv[1]), name, ...Object.entries(options).flat()].join(" "),
  );
  /** @type {(problem: string) => UsageError} */
  const misuse = (problem) => new UsageError(`${problem}\nusage:${usage.join("")}`);
  if (command === undefined) throw misuse("give a command.");
  if (!Object.hasOwn(optionsByCommand, command)) throw misuse(`\`${command}\` is not a command.`);
  const known = optionsByCommand[command];

  /** @type {Record<string, string>} */
  const options = {};
  while (words.length > 0) {
    const [option, value] = words.splice(0, 2);
    if (!Object.hasOwn(known, option)) throw misuse(`${command} has no option \`${option}\`.`);
    if (value === undefined) throw misuse(`${option} needs a value.`);
    options[option] = value;
  }
  const missing = Object.keys(known).find((option) => !(option in options));
  if (missing) throw misuse(`${command} needs ${missing}.`);
  return { command, options };
}

/**
 * @param {Simulation[]} simulations
 * @param {string} command
 * @param {Record<string, string>} options
 * @returns {Iterable<string>} the output, in pieces
 */
function outputOf(simulations, command, options) {
  if (command === "list") return listing(simulations);
  if (command === "traits") return traits();
  if (command === "pack") return packResult(simulations, options["--pack"]);
  const simulation = simulations.find((held) => held.name === options["--simulation"]);
  if (!simulation) throw new UsageError(`there is no simulation \`${options["--simulation"]}\`.`);
  const script = readScript(options["--script"]);
  if (command === "trace") return trace(simulation, script);
  return dump(simulation, script, options["--frame"]);
}

/**
 * Carries out the command that the process was started with.
 * @param {Simulation[]} simulations
 * @returns {void}
 */
export function run(simulations) {
  try {
    const { command, options } = parseCommandLine(process.argv.slice(2));
    const pieces = outputOf(simulations, command, options);
    const output = openSync(options["--output"], "w");
    // Unbuffered, so that a crash leaves its last good frame.
    for (const piece of pieces) appendFileSync(output, piece, "latin1");
    closeSync(output);
  } catch (error) {
    // A refusal gets here only from a dump, which has no `stop` line. Bugs keep their stack trace.
    const isBadInput = error instanceof UsageError || error instanceof Refusal;
    if (!(error instanceof Error) || !(isBadInput || "syscall" in error)) throw error;
    console.error(`${basename(process.argv[1])}: ${error.message}`);
    process.exitCode = 2;
  }
}
