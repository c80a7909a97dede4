#include <algorithm>
#include <samestep/bytes.hpp>
#include <samestep/hasher.hpp>

namespace samestep {
namespace {

struct KnownAnswer {
  std::size_t size;
  std::uint64_t hash;
};

// `xxhsum -H3` of the bytes (i * i + 7 * i + 3) % 251, at a size for each of XXH3's algorithms.
constexpr std::array<KnownAnswer, 10> known_answers{{
    {0, 0x2d06800538d394c2},
    {3, 0x326832cb2353e0fa},
    {8, 0x8d166d6ecfb40a39},
    {16, 0x7b10cdbba40be7fd},
    {128, 0xebc3fae8ad96bcdf},
    {240, 0xf613113ebd782caf},
    {241, 0x91f602a063e1b1d1},
    {1024, 0x445e7d88bfe53781},
    {1025, 0x59585f494c851478},
    {4099, 0x65e156f2f0af4050},
}};

std::uint64_t hash_in_pieces(ByteView bytes, std::size_t piece_size) {
  Hasher hasher;
  for (std::size_t done = 0; done < bytes.size(); done += piece_size) {
    hasher.update(bytes.data() + done, std::min(piece_size, bytes.size() - done));
  }
  return hasher.digest();
}

}  // namespace

bool hasher_is_sound() {
  Bytes input(known_answers.back().size);
  for (std::size_t i = 0; i < input.size(); ++i) {
    input[i] = static_cast<std::uint8_t>((i * i + 7 * i + 3) % 251);
  }
  return std::all_of(known_answers.begin(), known_answers.end(), [&](const KnownAnswer& known) {
    const ByteView bytes(input.data(), known.size);
    return hash_bytes(bytes.data(), bytes.size()) == known.hash &&
           hash_in_pieces(bytes, 97) == known.hash && hash_in_pieces(bytes, 1500) == known.hash;
  });
}

}  // namespace samestep
