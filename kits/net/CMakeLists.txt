manx_add_kit(net SOURCES finder.c guest.c history.c host.c inbox.c input.c match_packet.c packet.c recording.c rollback.c
    rollback_peers.c session.c simulated_link.c wire.c)

option(MANX_WITH_ENET "Give manx::net UDP, if ENet is installed" ON)
if(MANX_WITH_ENET AND NOT EMSCRIPTEN)
    pkg_check_modules(enet QUIET libenet>=1.3.13)
endif()
if(MANX_WITH_ENET AND enet_FOUND)
    target_sources(manx_net PRIVATE udp.c)
    manx_link_packages(manx_net libenet)
else()
    target_sources(manx_net PRIVATE udp_absent.c)
    message(STATUS "manx::net has only its simulated link: UDP needs ENet (libenet-dev), outside a browser")
endif()
