// The linker takes this `main` only for a program that has none of its own.
#include <stdlib.h>

extern "C" int _configure_wide_argv(int mode);
extern "C" int wmain(int argc, wchar_t** argv);

int main(int, char**) {
  _configure_wide_argv(1);
  return wmain(__argc, __wargv);
}
