// A merge sort in place, which merges by rotating.
#include <samestep/portable.h>

#include <algorithm>

namespace {

struct UntypedArray {
  unsigned char* bytes;
  std::size_t element_size;
  int (*compare)(const void*, const void*);

  [[nodiscard]] unsigned char* at(std::size_t index) const { return bytes + index * element_size; }

  /// The first from `first` up to `end` for which the test fails, if it fails for all later ones.
  template <class Test>
  static std::size_t partition_point(std::size_t first, std::size_t end, Test test) {
    while (first != end) {
      const std::size_t middle = first + (end - first) / 2;
      if (test(middle)) {
        first = middle + 1;
      } else {
        end = middle;
      }
    }
    return first;
  }

  void merge(std::size_t first, std::size_t middle, std::size_t end) const {
    const auto is_after = [&](std::size_t left, std::size_t right) {
      return compare(at(left), at(right)) > 0;
    };
    if (first == middle || middle == end || !is_after(middle - 1, middle)) return;
    std::size_t left = first + (middle - first) / 2;
    std::size_t right = middle + (end - middle + 1) / 2;
    if (middle - first > end - middle) {
      right = partition_point(middle, end, [&](std::size_t one) { return is_after(left, one); });
    } else {
      left = partition_point(first, middle,
                             [&](std::size_t one) { return !is_after(one, right - 1); });
    }
    std::rotate(at(left), at(middle), at(right));
    const std::size_t border = left + (right - middle);
    merge(first, left, border);
    merge(border, right, end);
  }

  void sort(std::size_t first, std::size_t end) const {
    if (end - first < 2) return;
    const std::size_t middle = first + (end - first) / 2;
    sort(first, middle);
    sort(middle, end);
    merge(first, middle, end);
  }
};

}  // namespace

void samestep_qsort(void* elements, std::size_t count, std::size_t size,
                    int (*compare)(const void*, const void*)) {
  UntypedArray{static_cast<unsigned char*>(elements), size, compare}.sort(0, count);
}
