// @ts-check
// Sheep wander on a line, and come to a whistle. meadow.cpp is the same game in C++.
import { Refusal, floatField, integerField, run, stringField } from "./runner.mjs";

/** @typedef {import("./runner.mjs").Command} Command */
/** @typedef {import("./runner.mjs").Field} Field */
/** @typedef {import("./runner.mjs").Setup} Setup */
/** @typedef {{id: number, name: string, x: number, speed: number}} Sheep */

// JavaScript computes in doubles. Rounding after every + - * / gives exactly C++'s float result.
const f32 = Math.fround;

const drag = f32(0.9);
const fence = 100n;

/**
 * Rounds once, as C++ does; `f32(Number(integer))` would round twice beyond 53 bits.
 * @param {bigint} integer of at most 64 bits
 * @returns {number}
 */
function f32FromInteger(integer) {
  if (Number.isSafeInteger(Number(integer))) return f32(Number(integer));
  // One sticky bit stands for the 11 that a double may not hold, so only true ties remain.
  const sticky = (integer & 0x7ffn) === 0n ? 0n : 1n;
  return f32(Number(((integer >> 11n) | sticky) << 11n));
}

class Meadow {
  /** @type {bigint} */
  #random;
  /** @type {number} */
  #shyness;
  /** @type {number} */
  #born = 0;
  /** @type {Sheep[]} */
  #flock = [];

  /** @param {Setup} setup */
  constructor(setup) {
    this.#random = setup.seed;
    this.#shyness = f32FromInteger(setup.integer("shyness", 20n, 1n, 1000n));
  }

  /**
   * @param {Command[]} commands
   * @returns {void}
   */
  step(commands) {
    for (const command of commands) this.#obey(command);
    for (const sheep of this.#flock) {
      sheep.speed = f32(f32(sheep.speed * drag) + f32((this.#draw(21n) - 10) / 16));
      sheep.x = f32(sheep.x + sheep.speed);
    }
    this.#flock = this.#flock.filter((sheep) => !(sheep.x < -fence || sheep.x > fence));
  }

  /** @returns {Field[]} */
  describe() {
    return [
      integerField("u64", "random", this.#random),
      integerField("u16", "born", this.#born),
      integerField("u32", "flock.size()", this.#flock.length),
      ...this.#flock.flatMap(({ id, name, x, speed }) => [
        integerField("u16", `flock[id=${id}].id`, id),
        stringField(`flock[id=${id}].name`, name),
        floatField("f32", `flock[id=${id}].x`, x),
        floatField("f32", `flock[id=${id}].speed`, speed),
      ]),
    ];
  }

  /**
   * @param {Command} command
   * @returns {void}
   */
  #obey(command) {
    if (command.verb === "lamb") {
      this.#born = (this.#born + 1) & 0xffff;
      this.#flock.push({ id: this.#born, name: command.word(0), x: command.player, speed: 0 });
    } else if (command.verb === "whistle") {
      const place = f32FromInteger(command.integer(0));
      for (const sheep of this.#flock) {
        sheep.speed = f32(sheep.speed + f32(f32(place - sheep.x) / this.#shyness));
      }
    } else {
      throw new Refusal("the verbs are `lamb NAME` and `whistle PLACE`.");
    }
  }

  /**
   * @param {bigint} bound
   * @returns {number}
   */
  #draw(bound) {
    this.#random = BigInt.asUintN(64, this.#random * 6364136223846793005n + 1442695040888963407n);
    return Number((this.#random >> 33n) % bound);
  }
}

run([{ name: "meadow", version: 1, rules: { fence, drag }, Game: Meadow }]);
