// The C header as the library itself sees it, with its functions exported.
#pragma once

#ifdef _WIN32
#define MW_API __declspec(dllexport)
#else
#define MW_API __attribute__((visibility("default")))
#endif

#include "mobwright/mobwright.h"
