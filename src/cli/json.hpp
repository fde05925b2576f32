#pragma once

#include "json/writer.hpp"

namespace mobwright::cli {

using Json = json::Writer;

}  // namespace mobwright::cli
