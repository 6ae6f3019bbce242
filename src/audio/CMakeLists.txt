target_sources(manx PRIVATE
    audio_device.c
    buffer_queue.c
    decoder.c
    dynamic_instance.c
    instance.c
    media_player.c
    mp3.c
    ogg_headers.c
    output.c
    play_queue.c
    song.c
    sound_data.c
    sound_effect.c
    spatial.c
    streamer.c
    visualization.c
    voices.c
)
manx_link_packages(manx libmpg123 openal sndfile)
