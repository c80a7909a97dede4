#include "hunt/generator.hpp"

#include <algorithm>
#include <samestep/state.hpp>
#include <utility>

#include "hunt/values.hpp"

namespace samestep::tool {
namespace {

/// The id of something that an earlier move made, as likely as not.
std::optional<std::string> earlier_integer(const Plot& plot, const Parameter* parameter,
                                           Dice& dice) {
  if (plot.moves.empty()) return std::nullopt;
  const Move& earlier = dice.one_in(2) ? plot.moves.back() : dice.pick(plot.moves);
  if (earlier.arguments.empty()) return std::nullopt;
  const std::string& word = dice.pick(earlier.arguments);
  const std::optional<std::int64_t> value = integer_in(word);
  const bool fits =
      value && (parameter == nullptr || (parameter->type == Parameter::Type::integer &&
                                         *value >= parameter->least && *value <= parameter->most));
  return fits ? std::optional(word) : std::nullopt;
}

void place(Move& move, const Plot& plot, Dice& dice) {
  const Move* before = plot.moves.empty() ? nullptr : &plot.moves.back();
  const bool follows = before != nullptr && dice.one_in(2);
  move.first = follows ? std::min(before->first + dice.between(0, 2), plot.frames)
                       : dice.between(1, plot.frames);
  move.last =
      move.first + (dice.one_in(4) ? dice.between(1, dice.among({2U, 8U, 32U, plot.frames})) : 0);
  move.player = before != nullptr && dice.one_in(2)
                    ? before->player
                    : static_cast<int>(dice.up_to(static_cast<std::uint64_t>(plot.players) - 1));
}

}  // namespace

Generator::Generator(Vocabulary vocabulary, std::vector<Plot> scripts, std::uint64_t seed,
                     std::uint32_t most_frames)
    : vocabulary_(std::move(vocabulary)),
      scripts_(std::move(scripts)),
      seed_(seed),
      most_frames_(most_frames) {
  for (Plot& script : scripts_) {
    for (const Move& move : script.moves) known_moves_[move.verb].push_back(move);
    script.frames = std::min(script.frames, most_frames_);
    script.tidy();
  }
  for (const Verb& verb : vocabulary_.verbs) verbs_.push_back(verb.name);
  if (!verbs_.empty()) return;
  for (const auto& [verb, moves] : known_moves_) verbs_.push_back(verb);
}

Plot Generator::match(std::uint64_t number) const {
  Dice dice(hash(std::pair(seed_, number)));
  Plot plot = scripts_.empty() ? Plot() : dice.pick(scripts_);
  vary_setup(plot, dice);
  // A script reaches states that chance does not, so some are mutated even if there are verbs.
  const bool is_mutated =
      !scripts_.empty() && (vocabulary_.verbs.empty() ? !dice.one_in(4) : dice.one_in(4));
  if (is_mutated) {
    for (std::uint32_t count = dice.between(1, dice.among({2U, 8U, 32U})); count > 0; --count)
      mutate(plot, dice);
  } else {
    invent_moves(plot, dice);
  }
  plot.tidy();
  return plot;
}

void Generator::vary_setup(Plot& plot, Dice& dice) const {
  if (!dice.one_in(3))
    plot.seed =
        dice.one_in(4) ? dice.among<std::uint64_t>({0, 1, UINT32_MAX, UINT64_MAX}) : dice.bits();
  if (scripts_.empty()) plot.players = static_cast<int>(dice.between(1, 4));
  if (scripts_.empty() || !dice.one_in(3)) return;
  const Plot& other = dice.pick(scripts_);
  if (dice.one_in(2)) plot.players = other.players;
  for (const auto& [name, value] : other.settings) {
    if (dice.one_in(2)) plot.settings[name] = value;
  }
}

void Generator::invent_moves(Plot& plot, Dice& dice) const {
  plot.moves.clear();
  plot.frames =
      dice.between(1, std::min(dice.among({16U, 120U, most_frames_, most_frames_}), most_frames_));
  if (verbs_.empty()) return;
  // With only a few of the verbs, none undoes what another builds up.
  std::vector<std::string> chosen{dice.pick(verbs_)};
  const bool takes_all = dice.one_in(3);
  for (const std::string& verb : verbs_) {
    if (takes_all || dice.one_in(2)) chosen.push_back(verb);
  }
  const std::uint32_t most_moves = std::min(dice.among({8U, 32U, 128U}), 4 + plot.frames);
  for (std::uint32_t count = dice.between(1, most_moves); count > 0; --count) {
    plot.moves.push_back(draw_move(dice.pick(chosen), plot, dice));
  }
}

Move Generator::draw_move(const std::string& verb, const Plot& plot, Dice& dice) const {
  const auto known = known_moves_.find(verb);
  const auto declared = std::ranges::find(vocabulary_.verbs, verb, &Verb::name);
  const bool is_copied =
      declared == vocabulary_.verbs.end() || (known != known_moves_.end() && dice.one_in(8));
  Move move = is_copied ? dice.pick(known->second) : Move{1, 1, 0, verb, {}};
  if (is_copied && dice.one_in(2)) change_argument(move, plot, dice);
  for (std::size_t i = 0; !is_copied && i < declared->parameters.size(); ++i) {
    const Parameter& parameter = declared->parameters[i];
    const std::optional<std::string> reused =
        dice.one_in(4) ? earlier_integer(plot, &parameter, dice) : std::nullopt;
    move.arguments.push_back(reused ? *reused : draw_argument(parameter, dice));
  }
  place(move, plot, dice);
  return move;
}

void Generator::change_argument(Move& move, const Plot& plot, Dice& dice) const {
  if (move.arguments.empty()) return;
  const auto index = static_cast<std::size_t>(dice.up_to(move.arguments.size() - 1));
  std::string& argument = move.arguments[index];
  if (const Parameter* parameter = vocabulary_.parameter_of(move, index)) {
    argument = draw_argument(*parameter, dice);
  } else if (dice.one_in(3)) {
    const Move& other = dice.pick(known_moves_.at(move.verb));
    if (index < other.arguments.size()) argument = other.arguments[index];
  } else if (integer_in(argument) && dice.one_in(4)) {
    argument = earlier_integer(plot, nullptr, dice).value_or(argument);
  } else {
    argument = draw_like(argument, dice);
  }
}

void Generator::splice(Plot& plot, Dice& dice) const {
  const Plot& other = dice.pick(scripts_);
  const std::uint32_t from = dice.between(1, other.frames);
  const std::uint32_t to = dice.between(1, plot.frames);
  if (dice.one_in(2)) std::erase_if(plot.moves, [&](const Move& move) { return move.first >= to; });
  plot.frames = std::min(std::max(plot.frames, to + other.frames - from), most_frames_);
  for (Move move : other.moves) {
    if (move.first < from) continue;
    move.first = move.first - from + to;
    move.last = move.last - from + to;
    plot.moves.push_back(std::move(move));
  }
}

void Generator::mutate(Plot& plot, Dice& dice) const {
  const std::uint64_t choice = dice.up_to(9);
  if (choice == 0) return splice(plot, dice);
  if (choice == 1) {
    plot.frames = dice.between(plot.frames, most_frames_);
  } else if (choice <= 3 || plot.moves.empty()) {
    if (!verbs_.empty()) plot.moves.push_back(draw_move(dice.pick(verbs_), plot, dice));
  } else {
    // At the back, where `place` and `earlier_integer` look for the move before.
    std::swap(dice.pick(plot.moves), plot.moves.back());
    Move move = plot.moves.back();
    if (choice != 4) plot.moves.pop_back();
    if (choice <= 5) place(move, plot, dice);
    if (choice == 6) move.last += dice.between(1, 64);
    if (choice == 7 || choice == 8) change_argument(move, plot, dice);
    if (choice != 9) plot.moves.push_back(std::move(move));
  }
}

}  // namespace samestep::tool
