package dev.espalier.reflect.internal.values;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Suggests the intended name for a mistyped one. */
public final class NameSuggestions {
    /** Nobody types a longer name, and comparing two takes the square of their length. */
    private static final int MAX_NAME_LENGTH = 200;

    private NameSuggestions() {}

    /** The tail of a message, if some name is near; otherwise empty. */
    public static String didYouMean(String typed, Collection<String> names) {
        String nearest = nearest(typed, names);
        return nearest == null ? "" : "; did you mean " + nearest + "?";
    }

    /** The nearest name, if one is near. Case is ignored. */
    public static @Nullable String nearest(String typed, Collection<String> names) {
        String nearest = null;
        int best = Math.max(1, Math.min(3, typed.length() / 3)) + 1;
        for (String name : names) {
            if (typed.length() <= MAX_NAME_LENGTH && Math.abs(name.length() - typed.length()) < best) {
                int distance = distance(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    nearest = name;
                }
            }
        }
        return nearest;
    }

    /** Edit distance, in which swapping two neighbours is one edit. */
    private static int distance(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }

    /** Prefers the game's types among those with one short name, so that the JDK's {@code Duration} hides none. */
    public static <T> List<T> preferGame(List<T> sharing, Function<T, String> name) {
        List<T> own = sharing.size() < 2
                ? sharing
                : sharing.stream()
                        .filter(type -> !isOfPlatform(name.apply(type))
                                && !isOfBox2d(name.apply(type))
                                && !isOfScene2d(name.apply(type)))
                        .toList();
        return own.isEmpty() ? sharing : own;
    }

    /** Whether a type is a Box2D body, or a part of the value of one. */
    public static boolean isOfBox2d(String typeName) {
        return typeName.startsWith("box2d.") || typeName.startsWith("com.badlogic.gdx.physics.box2d.");
    }

    /** Whether a type is one of libGDX's actors, or a part of the value of one. */
    public static boolean isOfScene2d(String typeName) {
        return typeName.startsWith("com.badlogic.gdx.scenes.scene2d.");
    }

    public static boolean isOfPlatform(String typeName) {
        return typeName.startsWith("java.") || typeName.startsWith("kotlin.");
    }
}
