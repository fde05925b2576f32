# Shows that check.cmake refuses each kind of breach, and allows what it should, on trees of one file in ${scratch}.
cmake_minimum_required(VERSION 3.25)

# `complaint` is a part of what the check must say; "" means that it must pass.
function(expect file header complaint)
    file(REMOVE_RECURSE "${scratch}")
    file(WRITE "${scratch}/${file}" "#include <vector>\n#include ${header}  // a remark; and more\n")
    execute_process(COMMAND "${CMAKE_COMMAND}" "-Droot=${scratch}" -P "${CMAKE_CURRENT_LIST_DIR}/check.cmake"
                    RESULT_VARIABLE failed ERROR_VARIABLE said)
    if(complaint AND NOT (failed AND said MATCHES "${complaint}") OR (failed AND NOT complaint))
        message(SEND_ERROR "${file} including ${header}: expected '${complaint}', but got '${said}'")
    endif()
endfunction()

expect(src/rules/a.cpp [["sim/wheel.hpp"]] "")
expect(src/sim/a.cpp [["mobwright/values.hpp"]] "")
expect(src/load/a.cpp <pugixml.hpp> "")
expect(src/cli/a.cpp [["load/tiled.hpp"]] "")
expect(include/mobwright/load.hpp <filesystem> "")

expect(src/sim/a.cpp [["rules/death.hpp"]] "only the layers before it")
expect(src/sim/deep/a.hpp <rules/death.hpp> "only the layers before it")
expect(src/sim/a.cpp [["../rules/death.hpp"]] "write the path from")
expect(src/base/a.cpp <fmt/format.h> "only the standard library")
expect(src/base/a.cpp <unistd.h> "only the standard library")
expect(src/world/a.cpp <fstream> "no files, clock or threads")
expect(src/world/a.cpp <chrono> "no files, clock or threads")
expect(src/world/a.cpp <thread> "no files, clock or threads")
expect(src/world/a.cpp [["mobwright/load.hpp"]] "nothing of the loader")
expect(src/capi/a.cpp [["base/text.hpp"]] "on include/ alone")
expect(src/cli/a.cpp [["world/tick.hpp"]] "through include/ alone")
expect(include/mobwright/a.hpp [["base/text.hpp"]] "nothing internal")
expect(include/mobwright/a.hpp <zlib.h> "only the standard library")
expect(src/misc/a.cpp <string> "not a layer")
