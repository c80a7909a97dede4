// libc++ includes this header, which Wine lacks, and needs nothing from it.
#pragma once
