#include "explain/origin/operand_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <samestep/text.hpp>

namespace samestep::tool {
namespace {

constexpr int most_calls_followed = 3;

class OperandSearch {
 public:
  OperandSearch(TracedPair& pair, const OriginRequest& request,
                const std::optional<GuiltyValue>& guilty, Origin& origin)
      : pair_(pair), request_(request), guilty_(guilty), origin_(origin) {}

  void run() {
    const Location line = guilty_ ? pair_.line_of(guilty_->difference) : request_.writer.front();
    std::optional<Differences> operands = differing_operands(line);
    if (!operands) return;
    note_index_outside(run_);
    note_index_outside(pair_.reference_run());
    if (operands->empty()) return note_equal_operands(line);
    for (int calls = 0; operands && !operands->empty(); ++calls) {
      const ValueDifference operand = first_of(*operands);
      const std::optional<Location> caller =
          calls < most_calls_followed ? caller_that_passed(operand) : std::nullopt;
      if (!caller) return note_operand(operand);
      origin_.lines.insert(origin_.lines.begin(), *caller);
      operands = differing_operands(*caller);
      origin_.tokens = pair_.build().tokens_on(*caller);
    }
  }

 private:
  [[nodiscard]] RunPair::Outcome play(Orders orders = {}) const {
    if (guilty_) orders.insert(orders.end(), guilty_->orders.begin(), guilty_->orders.end());
    return pair_.play(orders);
  }

  /// Of the statement on that line. Empty if tracing them hides the fault.
  std::optional<Differences> differing_operands(const Location& line) {
    std::vector<Location> lines{line};
    if (!request_.writer.empty()) lines.push_back(request_.writer.front());
    pair_.refine(lines);
    const RunPair::Outcome outcome = play();
    if (!outcome.parting_frame) return std::nullopt;
    run_ = outcome.run;
    Differences operands = pair_.differences_of(run_);
    std::erase_if(operands, [&](const ValueDifference& one) {
      return !is_operand_on(line, one.site) || one.is_of_order() != origin_.is_reordered ||
             (guilty_ && one.frame != guilty_->difference.frame);
    });
    return operands;
  }

  [[nodiscard]] bool is_operand_on(const Location& line, std::uint64_t key) const {
    const ValueSite* site = pair_.build().site(key);
    return site != nullptr && site->kind == ValueSite::Kind::operand &&
           pair_.build().is_on(line, *site);
  }

  void note_equal_operands(const Location& line) {
    origin_.has_only_integers = origin_.is_an_integer;
    for (const Words& seen : run_.recorded("operand")) {
      if (!is_operand_on(line, parse_hex64(seen.at(0)).value_or(0))) continue;
      origin_.has_equal_operands = true;
      origin_.has_only_integers &= seen.at(1) == "i" || seen.at(1) == "u";
    }
  }

  /// An element differs if its index does, and then the index is the one.
  [[nodiscard]] const ValueDifference& first_of(const Differences& operands) const {
    const ValueDifference* first = &operands.front();
    for (const ValueDifference& other : operands) {
      const std::string& outer = pair_.site_of(*first).expression;
      if (other.frame == first->frame &&
          outer.find(pair_.site_of(other).expression, outer.find('[')) != std::string::npos)
        first = &other;
    }
    return *first;
  }

  [[nodiscard]] std::vector<Location> stack_in(const Run& run, std::string_view word) const {
    std::vector<Location> stack;
    for (const Words& line : run.recorded(word)) {
      stack.push_back({pair_.side().context().name_of(path_of(line.at(0))),
                       parse_count(line.at(1)).value_or(0), line.at(2), line.at(3), "origin"});
    }
    return stack;
  }

  /// A parameter that differs was made to by the call.
  [[nodiscard]] std::optional<Location> caller_that_passed(const ValueDifference& operand) const {
    const ValueSite& site = pair_.site_of(operand);
    const std::string variable = site.expression.substr(0, site.expression.find_first_of(".[-"));
    if (!request_.follows_operands || operand.is_of_order() ||
        std::ranges::count(site.statement->inputs, variable) == 0 ||
        site.expression.find("->") != std::string::npos)
      return std::nullopt;
    std::vector<Location> stack = stack_in(play({{"inquire", operand.read}}).run, "reader");
    if (stack.size() < 2) return std::nullopt;
    stack[1].note =
        fmt::format("in its call of {}(), {}", site.statement->function, pair_.values_of(operand));
    return stack[1];
  }

  void note_index_outside(const Run& run) {
    const std::optional<std::uint32_t> frame =
        guilty_ ? guilty_->difference.frame : pair_.runs.frame();
    for (const Words& seen : run.recorded("outside")) {
      const ValueSite* site = pair_.build().site(parse_hex64(seen.at(0)).value_or(0));
      if (site == nullptr || parse_count(seen.at(1)) < frame || origin_.index_outside) continue;
      origin_.index_outside = {pair_.build().location_of(site->place, *site->statement),
                               site->expression};
      origin_.index_outside->line.note = fmt::format("`{}` has the index {}, in an array of {}",
                                                     site->expression, seen.at(2), seen.at(3));
    }
  }

  void note_owner(const ValueDifference& difference, DifferingOperand& operand) const {
    for (const Words& owner : play({{"inquire", difference.read}}).run.recorded("owner")) {
      const ValueSite* global = pair_.build().site(parse_hex64(owner.at(0)).value_or(0));
      if (global == nullptr) continue;
      operand.owner = global->name;
      operand.owners_declaration = pair_.build().location_of(global->place, *global->statement);
    }
  }

  void note_operand(const ValueDifference& difference) {
    const ValueSite& site = pair_.site_of(difference);
    DifferingOperand& operand =
        origin_.operand.emplace(DifferingOperand{site.expression, site.name});
    operand.has_two_types = difference.expected.type != difference.actual.type;
    origin_.has_reversed_bytes |= difference.has_reversed_bytes();
    // It says more than the value that the statement makes of it.
    const auto line = std::ranges::find_if(
        origin_.lines, [&](const Location& one) { return pair_.build().is_on(one, site); });
    if (line == origin_.lines.end()) {
      origin_.lines.push_back(pair_.line_of(difference));
    } else {
      line->note = pair_.values_of(difference);
    }
    if (const auto declared = pair_.build().declaration_of(site.name, site.place)) {
      operand.scope = declared->scope;
      operand.declaration = pair_.side().location_of(declared->place);
    }
    if (request_.names.of_globals) note_owner(difference, operand);
    if (!(request_.follows_operands || difference.is_of_order()) || difference.place.empty() ||
        !difference.frame)
      return;
    // A long watch on a busy page gives up, so a short one comes first.
    for (const std::uint32_t from : {*difference.frame - std::min(*difference.frame, 1U), 0U}) {
      operand.last_store = stack_in(
          play({{"inquire", difference.read, difference.place, decimal(from)}}).run, "store");
      if (!operand.last_store.empty()) return;
    }
  }

  TracedPair& pair_;
  const OriginRequest& request_;
  const std::optional<GuiltyValue>& guilty_;
  Origin& origin_;
  /// The latest in which operands were traced.
  Run run_;
};

}  // namespace

void look_at_operands(TracedPair& pair, const OriginRequest& request,
                      const std::optional<GuiltyValue>& guilty, Origin& origin) {
  // A global's initialiser has said all that there is to say.
  if (guilty ? guilty->difference.frame.has_value() : !request.writer.empty())
    OperandSearch(pair, request, guilty, origin).run();
}

}  // namespace samestep::tool
