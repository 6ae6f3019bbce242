# cmake -DGAME=program -DINPUT=script -DEXPECT=state.json -DOUTPUT=stem [-DARGUMENTS=list] [-DALLOW_ERRORS=ON]
#       [-DEMULATOR=command] -P ReplayTest.cmake
# Leaves the final state in OUTPUT.json and the last frame in OUTPUT.png.
cmake_minimum_required(VERSION 3.21)

cmake_path(GET OUTPUT PARENT_PATH folder)
file(MAKE_DIRECTORY "${folder}")
file(REMOVE "${OUTPUT}.json" "${OUTPUT}.png")
execute_process(RESULT_VARIABLE status ERROR_VARIABLE log ECHO_ERROR_VARIABLE
    COMMAND ${EMULATOR} "${GAME}" --headless --no-draw --input "${INPUT}" --state "${OUTPUT}.json" --screenshot "${OUTPUT}.png" ${ARGUMENTS})
if(NOT status EQUAL 0)
    message(FATAL_ERROR "${GAME} failed: ${status}")
elseif(NOT ALLOW_ERRORS AND "\n${log}" MATCHES "\nerror: ")
    message(SEND_ERROR "${GAME} logged an error")
endif()

file(READ "${OUTPUT}.json" state)
file(READ "${EXPECT}" expected)
string(JSON count ERROR_VARIABLE error LENGTH "${expected}")
if(error OR count EQUAL 0)
    message(FATAL_ERROR "${EXPECT} must be a JSON object with at least one key")
endif()

math(EXPR last "${count} - 1")
foreach(index RANGE ${last})
    string(JSON key MEMBER "${expected}" ${index})
    string(JSON wanted GET "${expected}" "${key}")
    string(JSON got ERROR_VARIABLE is_missing GET "${state}" "${key}")
    if(is_missing)
        message(SEND_ERROR "The state in ${OUTPUT}.json has no \"${key}\"")
    elseif(NOT got STREQUAL wanted)
        message(SEND_ERROR "\"${key}\" is ${got}, but ${EXPECT} has ${wanted}. The last frame is ${OUTPUT}.png")
    endif()
endforeach()
