if(WIN32)
    set(system LIBS "-lws2_32 -lwinmm")
else()
    set(system DEFINES HAS_FCNTL HAS_POLL HAS_GETADDRINFO HAS_GETNAMEINFO HAS_INET_PTON HAS_INET_NTOP HAS_MSGHDR_FLAGS
        HAS_SOCKLEN_T)
endif()
library(enet PACKAGE libenet VERSION 1.3.18 SOURCES *.c INCLUDES include HEADERS include/enet/*.h HEADER_FOLDER enet ${system})
licenses(LICENSE)
