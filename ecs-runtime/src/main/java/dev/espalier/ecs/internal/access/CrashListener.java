package dev.espalier.ecs.internal.access;

/** The inspector's side of a {@link CrashGuard}. It is called on the world's thread. */
public interface CrashListener {
    /** Whether a {@code threw()} breakpoint is set. */
    boolean isCatching();

    /** Reports a crash to those breakpoints, which may hold the thread here. Returns whether the game goes on. */
    boolean caught(GameCrash crash);

    boolean isRecording();

    /** For the recording: the exception is about to reach the game's own code. */
    void escaping(GameCrash crash);
}
