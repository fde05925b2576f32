// The C headers as the library itself sees them, with their functions exported.
#pragma once

#ifdef _WIN32
#define MW_API __declspec(dllexport)
#else
#define MW_API __attribute__((visibility("default")))
#endif

#include "mobwright/mobwright.h"
#include "mobwright/net.h"
