#include <algorithm>
#include <samestep/detail/frame_label.hpp>

namespace samestep::detail {

FrameLabel::FrameLabel(std::uint32_t number) : number_(number) {
  do {
    text_[size_++] = static_cast<char>('0' + number % 10);
    number /= 10;
  } while (number != 0);
  std::reverse(text_.data(), text_.data() + size_);
  text_[size_++] = ' ';
  std::fill_n(mask_.begin(), size_, '\xFF');
  mask_[size_ - 2] = 0;
  last_digit_ = text_[size_ - 2];
}

void FrameLabel::carry() {
  last_digit_ = '0';
  for (std::size_t digit = size_ - 2; digit-- > 0; text_[digit] = '0') {
    if (text_[digit] == '9') continue;
    ++text_[digit];
    return;
  }
  *this = FrameLabel(number_);
}

}  // namespace samestep::detail
