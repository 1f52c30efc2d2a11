package dev.espalier.ecs.internal.inspect.objects;

import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a stack into the places that the game's programmer would see without the inspector. Any thread. */
public final class GameStacks {
    private static final int MAX_FRAMES = 48;
    private static final Pattern INSPECTOR = Pattern.compile(
            "espalier\\.agent\\.|dev\\.espalier\\.(ecs\\.internal|inspector\\.internal)\\.|.*\\.Espalier\\w*Socket");

    private static final Pattern SETTER = Pattern.compile("set\\p{Lu}");

    private GameStacks() {}

    /** Innermost first. */
    public static List<SourcePlace> framesOf(Throwable stack) {
        return Arrays.stream(stack.getStackTrace())
                .filter(frame -> !INSPECTOR.matcher(frame.getClassName()).lookingAt())
                .limit(MAX_FRAMES)
                .flatMap(frame -> placesOf(frame).stream())
                .toList();
    }

    /** One place, or two for code that Kotlin has inlined, innermost first. */
    public static List<SourcePlace> placesOf(StackTraceElement frame) {
        return InlinedLines.of(new SourcePlace(
                frame.getClassName(), frame.getMethodName(), frame.getFileName(), frame.getLineNumber()));
    }

    /** The innermost place in the game's own code: not in a library's, nor in a setter that Kotlin made. */
    public static @Nullable SourcePlace innermostOwn(List<SourcePlace> frames) {
        return frames.stream()
                .skip(frames.size() > 1 && isKotlinSetter(frames.get(0)) ? 1 : 0)
                .filter(frame -> GameClasses.authorOf(frame.type()) == GameClasses.Author.GAME)
                .findFirst()
                .orElse(null);
    }

    /** Kotlin writes a property through such a method, whose line is the property's declaration. */
    private static boolean isKotlinSetter(SourcePlace frame) {
        return frame.file() != null
                && frame.file().endsWith(".kt")
                && SETTER.matcher(frame.method()).lookingAt();
    }
}
