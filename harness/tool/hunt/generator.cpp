#include "hunt/generator.hpp"

#include <algorithm>
#include <samestep/state.hpp>
#include <utility>

#include "hunt/values.hpp"

namespace samestep::tool {
namespace {

/// The id of something that an earlier move made, as likely as not.
std::optional<std::string> earlier_integer(const EditableScript& input, const Parameter* parameter,
                                           PortableRandom& random) {
  if (input.moves.empty()) return std::nullopt;
  const Move& earlier = random.one_in(2) ? input.moves.back() : random.pick(input.moves);
  if (earlier.arguments.empty()) return std::nullopt;
  const std::string& word = random.pick(earlier.arguments);
  const std::optional<std::int64_t> value = integer_in(word);
  const bool fits =
      value && (parameter == nullptr || (parameter->type == Parameter::Type::integer &&
                                         *value >= parameter->least && *value <= parameter->most));
  return fits ? std::optional(word) : std::nullopt;
}

void place(Move& move, const EditableScript& input, PortableRandom& random) {
  const Move* before = input.moves.empty() ? nullptr : &input.moves.back();
  const bool follows = before != nullptr && random.one_in(2);
  move.first = follows ? std::min(before->first + random.between(0, 2), input.frames)
                       : random.between(1, input.frames);
  move.last = move.first +
              (random.one_in(4) ? random.between(1, random.among({2U, 8U, 32U, input.frames})) : 0);
  move.player = before != nullptr && random.one_in(2)
                    ? before->player
                    : static_cast<int>(random.up_to(static_cast<std::uint64_t>(input.players) - 1));
}

}  // namespace

Generator::Generator(DeclaredVerbs declared_verbs, std::vector<EditableScript> scripts,
                     std::uint64_t seed, std::uint32_t most_frames)
    : declared_verbs_(std::move(declared_verbs)),
      scripts_(std::move(scripts)),
      seed_(seed),
      most_frames_(most_frames) {
  for (EditableScript& script : scripts_) {
    for (const Move& move : script.moves) known_moves_[move.verb].push_back(move);
    script.frames = std::min(script.frames, most_frames_);
    script.tidy();
  }
  for (const Verb& verb : declared_verbs_.verbs) verbs_.push_back(verb.name);
  if (!verbs_.empty()) return;
  for (const auto& [verb, moves] : known_moves_) verbs_.push_back(verb);
}

EditableScript Generator::match(std::uint64_t number) const {
  PortableRandom random(hash(std::pair(seed_, number)));
  EditableScript input = scripts_.empty() ? EditableScript() : random.pick(scripts_);
  vary_setup(input, random);
  // A script reaches states that chance does not, so some are mutated even if there are verbs.
  const bool is_mutated =
      !scripts_.empty() && (declared_verbs_.verbs.empty() ? !random.one_in(4) : random.one_in(4));
  if (is_mutated) {
    for (std::uint32_t count = random.between(1, random.among({2U, 8U, 32U})); count > 0; --count)
      mutate(input, random);
  } else {
    invent_moves(input, random);
  }
  input.tidy();
  return input;
}

void Generator::vary_setup(EditableScript& input, PortableRandom& random) const {
  if (!random.one_in(3))
    input.seed = random.one_in(4) ? random.among<std::uint64_t>({0, 1, UINT32_MAX, UINT64_MAX})
                                  : random.bits();
  if (scripts_.empty()) input.players = static_cast<int>(random.between(1, 4));
  if (scripts_.empty() || !random.one_in(3)) return;
  const EditableScript& other = random.pick(scripts_);
  if (random.one_in(2)) input.players = other.players;
  for (const auto& [name, value] : other.settings) {
    if (random.one_in(2)) input.settings[name] = value;
  }
}

void Generator::invent_moves(EditableScript& input, PortableRandom& random) const {
  input.moves.clear();
  input.frames = random.between(
      1, std::min(random.among({16U, 120U, most_frames_, most_frames_}), most_frames_));
  if (verbs_.empty()) return;
  // With only a few of the verbs, none undoes what another builds up.
  std::vector<std::string> chosen{random.pick(verbs_)};
  const bool takes_all = random.one_in(3);
  for (const std::string& verb : verbs_) {
    if (takes_all || random.one_in(2)) chosen.push_back(verb);
  }
  const std::uint32_t most_moves = std::min(random.among({8U, 32U, 128U}), 4 + input.frames);
  for (std::uint32_t count = random.between(1, most_moves); count > 0; --count) {
    input.moves.push_back(draw_move(random.pick(chosen), input, random));
  }
}

Move Generator::draw_move(const std::string& verb, const EditableScript& input,
                          PortableRandom& random) const {
  const auto known = known_moves_.find(verb);
  const auto declared = std::ranges::find(declared_verbs_.verbs, verb, &Verb::name);
  const bool is_copied =
      declared == declared_verbs_.verbs.end() || (known != known_moves_.end() && random.one_in(8));
  Move move = is_copied ? random.pick(known->second) : Move{1, 1, 0, verb, {}};
  if (is_copied && random.one_in(2)) change_argument(move, input, random);
  for (std::size_t i = 0; !is_copied && i < declared->parameters.size(); ++i) {
    const Parameter& parameter = declared->parameters[i];
    const std::optional<std::string> reused =
        random.one_in(4) ? earlier_integer(input, &parameter, random) : std::nullopt;
    move.arguments.push_back(reused ? *reused : draw_argument(parameter, random));
  }
  place(move, input, random);
  return move;
}

void Generator::change_argument(Move& move, const EditableScript& input,
                                PortableRandom& random) const {
  if (move.arguments.empty()) return;
  const auto index = static_cast<std::size_t>(random.up_to(move.arguments.size() - 1));
  std::string& argument = move.arguments[index];
  if (const Parameter* parameter = declared_verbs_.parameter_of(move, index)) {
    argument = draw_argument(*parameter, random);
  } else if (random.one_in(3)) {
    const Move& other = random.pick(known_moves_.at(move.verb));
    if (index < other.arguments.size()) argument = other.arguments[index];
  } else if (integer_in(argument) && random.one_in(4)) {
    argument = earlier_integer(input, nullptr, random).value_or(argument);
  } else {
    argument = draw_like(argument, random);
  }
}

void Generator::splice(EditableScript& input, PortableRandom& random) const {
  const EditableScript& other = random.pick(scripts_);
  const std::uint32_t from = random.between(1, other.frames);
  const std::uint32_t to = random.between(1, input.frames);
  if (random.one_in(2))
    std::erase_if(input.moves, [&](const Move& move) { return move.first >= to; });
  input.frames = std::min(std::max(input.frames, to + other.frames - from), most_frames_);
  for (Move move : other.moves) {
    if (move.first < from) continue;
    move.first = move.first - from + to;
    move.last = move.last - from + to;
    input.moves.push_back(std::move(move));
  }
}

void Generator::mutate(EditableScript& input, PortableRandom& random) const {
  const std::uint64_t choice = random.up_to(9);
  if (choice == 0) return splice(input, random);
  if (choice == 1) {
    input.frames = random.between(input.frames, most_frames_);
  } else if (choice <= 3 || input.moves.empty()) {
    if (!verbs_.empty()) input.moves.push_back(draw_move(random.pick(verbs_), input, random));
  } else {
    // At the back, where `place` and `earlier_integer` look for the move before.
    std::swap(random.pick(input.moves), input.moves.back());
    Move move = input.moves.back();
    if (choice != 4) input.moves.pop_back();
    if (choice <= 5) place(move, input, random);
    if (choice == 6) move.last += random.between(1, 64);
    if (choice == 7 || choice == 8) change_argument(move, input, random);
    if (choice != 9) input.moves.push_back(std::move(move));
  }
}

}  // namespace samestep::tool
