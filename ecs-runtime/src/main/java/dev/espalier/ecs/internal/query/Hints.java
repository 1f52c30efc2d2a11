package dev.espalier.ecs.internal.query;

import java.util.Collection;
import java.util.Locale;

/** Suggests what a mistyped name meant. */
final class Hints {
    private static final int MAX_LISTED = 12;

    private Hints() {}

    /** The tail of a message: the nearest name if one is near, otherwise the choices if they are few. */
    static String after(String typed, Collection<String> names) {
        String nearest = null;
        int best = Math.max(1, Math.min(3, typed.length() / 3)) + 1;
        for (String name : names) {
            if (Math.abs(name.length() - typed.length()) < best) {
                int distance = distance(typed.toLowerCase(Locale.ROOT), name.toLowerCase(Locale.ROOT));
                if (distance < best) {
                    best = distance;
                    nearest = name;
                }
            }
        }
        if (nearest != null) {
            return "; did you mean " + nearest + "?";
        }
        return names.isEmpty() || names.size() > MAX_LISTED ? "" : "; the choices are " + String.join(", ", names);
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
}
