// What one walk over the state shows of memory: which objects it is in, and which bytes it reads.
#pragma once

#include <samestep/detail/outputs.hpp>
#include <string>
#include <vector>

namespace samestep::detail {

struct Extent {
  Address start = 0;
  Address end = 0;
  /// Of an object, which accounts for itself only inside a larger one.
  bool is_an_object = false;
};

/// A field that is not in its object's memory, such as a property.
struct DerivedField {
  std::string name;
  std::uint64_t digest = 0;
  /// If it is one number that was copied to the stack: its bytes.
  Bytes value{};
  std::size_t parts = 0;
  /// Its first part that is not on the stack; or 0.
  Address elsewhere = 0;
};

struct DescribedObject {
  ByteView memory;
  const void* type = nullptr;
  std::vector<DerivedField> derived{};
};

class MemberWalk final : public FieldWriter {
 public:
  std::vector<DescribedObject> objects;
  /// What is described or ignored.
  std::vector<Extent> covered;

 private:
  struct OpenObject {
    std::size_t index = 0;
    std::size_t path_size = 0;
    /// The member that the walk is in, and whether it began outside the object.
    std::string member{};
    bool is_derived = false;
  };

  void begin_object(ByteView memory, const void* type) override;
  void cover(std::string_view name, ByteView memory) override;
  void consume(std::string_view path, std::string_view type, ByteView bytes) override;

  /// Closes the objects that the walk has left, and notes which member of the innermost it is in.
  void arrive_at(ByteView memory);
  [[nodiscard]] bool is_inside(const OpenObject& open, ByteView memory) const;
  void add_derived(const OpenObject& open, std::string_view name, ByteView bytes);
  /// This walk is on the stack too, and so above whatever `describe` has there.
  [[nodiscard]] bool is_on_the_stack(ByteView memory) const;

  std::vector<OpenObject> open_;
};

}  // namespace samestep::detail
