# The SDK for GNU make, built with your CXX and CXXFLAGS. Compile with $(SAMESTEP_INCLUDES), and link
# with $(CXX):
#
#   a runner:   your objects  $(SAMESTEP_MAIN) $(SAMESTEP_OBJECTS)  your libraries  $(SAMESTEP_HOOKS)
#   the game:   your objects  $(SAMESTEP_OBJECTS)
#
# For the portable maths and stand-ins, also link $(SAMESTEP_PORTABLE). Code that is compiled with
# $(SAMESTEP_PORTABLE_MATH) then calls them by the usual names.

SAMESTEP_SDK := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
# One for each toolchain.
SAMESTEP_BUILD ?= build/samestep
SAMESTEP_XXHASH ?= $(firstword $(wildcard \
  $(addsuffix /include/xxhash.h,/usr /usr/local /opt/homebrew /opt/local)))

samestep_goal := $(.DEFAULT_GOAL)
samestep_object = $(patsubst %,$(SAMESTEP_BUILD)/%.o,$(1))
samestep_alone := src/state/xxh3_avx2 src/state/xxh3_avx512 src/util/standard_files
samestep_folders := $(notdir $(wildcard $(SAMESTEP_SDK)/src/*))
samestep_hooks := $(call samestep_object,$(addprefix machine/,aligned_new_hooks malloc_hooks new_hooks))
samestep_files := $(wildcard $(addprefix $(SAMESTEP_SDK)/,src/*/* machine/*.?pp machine/host/* include/*/*.h* include/*/*/*))
samestep_compile = $(CXX) -std=c++17 $(CXXFLAGS) -w -I. $(SAMESTEP_INCLUDES) -I$(SAMESTEP_BUILD) -c $< -o $@

SAMESTEP_INCLUDES := -I$(SAMESTEP_SDK)/include
SAMESTEP_OBJECTS := $(call samestep_object,$(samestep_alone) $(samestep_folders))
SAMESTEP_MAIN := $(call samestep_object,main/main $(addprefix machine/,arena child_process \
  clock_hooks imports page_watcher process_machine region_settings source_lookup wait_hooks))
samestep_main_files := $(SAMESTEP_MAIN)
SAMESTEP_MAIN += $(call samestep_object,host)
# An archive, so that the linker takes a hook only if the engine has no allocator of its own.
SAMESTEP_HOOKS := $(SAMESTEP_BUILD)/libsamestep_hooks.a

samestep_strict = -ffp-contract=off -fno-fast-math \
  $(if $(filter i%86,$(firstword $(subst -, ,$(shell $(CXX) -dumpmachine)))),-msse2 -mfpmath=sse)
samestep_functions = sincos \
  $(shell sed -n 's/^SAMESTEP_.*(\(.*\))/\1/p' $(SAMESTEP_SDK)/include/samestep/detail/portable_functions.def)
SAMESTEP_PORTABLE := $(call samestep_object,portable)
SAMESTEP_PORTABLE_MATH = $(samestep_strict) $(SAMESTEP_INCLUDES) -isystem $(SAMESTEP_SDK)/portable/redirect \
  -include $(SAMESTEP_SDK)/portable/redirect/redirect.h \
  $(foreach name,$(samestep_functions),-fno-builtin-$(name) -fno-builtin-$(name)f)

$(SAMESTEP_BUILD)/portable.cpp: $(wildcard $(SAMESTEP_SDK)/portable/*.?pp)
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(sort $(filter %.cpp,$^)) >$@

$(SAMESTEP_PORTABLE): $(SAMESTEP_BUILD)/portable.cpp
	$(samestep_compile) $(samestep_strict) -fno-lto

# Alone in a folder: the host's include folder would break a cross build.
$(SAMESTEP_BUILD)/xxhash.h: $(SAMESTEP_XXHASH)
	$(if $<,,$(error samestep needs xxhash.h. Install libxxhash-dev, or set SAMESTEP_XXHASH to the file))
	@mkdir -p $(@D)
	cp $< $@

# Compiling a folder as one file halves the cost.
$(samestep_folders:%=$(SAMESTEP_BUILD)/%.cpp): $(SAMESTEP_BUILD)/%.cpp: $(samestep_files)
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(filter-out $(samestep_alone:%=$(SAMESTEP_SDK)/%.cpp), \
	  $(sort $(wildcard $(SAMESTEP_SDK)/src/$*/*.cpp))) >$@

$(SAMESTEP_BUILD)/host.cpp: $(samestep_files)
	@mkdir -p $(@D)
	@printf '#include "%s"\n' $(sort $(wildcard $(SAMESTEP_SDK)/machine/host/*.cpp)) >$@

$(call samestep_object,$(samestep_folders) host): %.o: %.cpp $(SAMESTEP_BUILD)/xxhash.h
	$(samestep_compile)

$(call samestep_object,$(samestep_alone)) $(samestep_main_files) $(samestep_hooks): $(SAMESTEP_BUILD)/%.o: \
  $(SAMESTEP_SDK)/%.cpp $(SAMESTEP_BUILD)/xxhash.h $(samestep_files)
	@mkdir -p $(@D)
	$(samestep_compile) $(if $(filter $@,$(samestep_hooks)),-fno-builtin -fno-lto)

$(SAMESTEP_HOOKS): $(samestep_hooks)
	$(AR) rcs $@ $^

.DEFAULT_GOAL := $(samestep_goal)
