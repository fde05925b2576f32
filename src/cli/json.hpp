#pragma once

#include "load/json_writer.hpp"

namespace mobwright::cli {

using Json = load::JsonWriter;

}  // namespace mobwright::cli
