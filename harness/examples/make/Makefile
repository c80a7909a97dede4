# A runner without CMake:
#
#   make && samestep check --runner build/skiff
#
#   make OUT=build/arm64 CC=aarch64-linux-gnu-gcc CXX=aarch64-linux-gnu-g++ LDFLAGS=-static
#   samestep check --runner build/arm64/skiff --launcher qemu-aarch64

OUT ?= build
SDK ?= $(shell samestep --sdk-dir)
CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g

SAMESTEP_BUILD = $(OUT)/samestep
include $(SDK)/samestep.mk

$(OUT)/skiff: $(OUT)/skiff.o $(SAMESTEP_MAIN) $(SAMESTEP_OBJECTS) $(SAMESTEP_HOOKS)
	$(CXX) $(LDFLAGS) $^ -o $@

$(OUT)/skiff.o: skiff.c
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(SAMESTEP_INCLUDES) -c $< -o $@
