package dev.espalier.editor.scene.merge;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.archive.scene.SceneFormat;
import java.nio.charset.StandardCharsets;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The versions of a scene, recovered from a file in which git left conflict markers.
 *
 * @param base null unless every hunk has the common ancestor's lines
 */
public record GitConflictMarkers(@Nullable String base, String ours, String theirs) {
    private static final Pattern MARKER = Pattern.compile("(<{7,}|\\|{7,}|={7,}|>{7,})( .*)?\\s*");

    /**
     * Returns null for a file with no markers. Other hunks' lines are left blank, so a message names the file's own
     * line.
     */
    public static @Nullable GitConflictMarkers in(byte[] bytes, String name) {
        if (SceneTreeReader.isPack(bytes) || !new String(bytes, StandardCharsets.ISO_8859_1).contains("<<<<<<<")) {
            return null;
        }
        StringBuilder base = new StringBuilder();
        StringBuilder ours = new StringBuilder();
        StringBuilder theirs = new StringBuilder();
        char section = '>';
        int hunks = 0;
        int withBase = 0;
        int number = 0;
        for (String line : SceneFormat.text(bytes, name).lines().toList()) {
            number++;
            boolean marker = MARKER.matcher(line).matches();
            if (marker) {
                if (!Set.of("><", "<|", "<=", "|=", "=>").contains("" + section + line.charAt(0))) {
                    throw broken(name, number, "this merge marker is out of order");
                }
                section = line.charAt(0);
                hunks += section == '<' ? 1 : 0;
                withBase += section == '|' ? 1 : 0;
            }
            base.append(!marker && (section == '>' || section == '|') ? line : "")
                    .append('\n');
            ours.append(!marker && (section == '>' || section == '<') ? line : "")
                    .append('\n');
            theirs.append(!marker && (section == '>' || section == '=') ? line : "")
                    .append('\n');
        }
        if (section != '>') {
            throw broken(name, number, "the last merge conflict has no closing >>>>>>> line");
        }
        return hunks == 0
                ? null
                : new GitConflictMarkers(
                        withBase == hunks ? base.toString() : null, ours.toString(), theirs.toString());
    }

    /** One side of a marked file, byte for byte. It is the file itself if there are no markers. */
    public static byte[] sideOf(byte[] bytes, MergeSide side) {
        StringBuilder kept = new StringBuilder();
        char section = '>';
        // Latin-1 keeps every byte.
        for (String line : new String(bytes, StandardCharsets.ISO_8859_1).split("(?<=\n)", -1)) {
            if (MARKER.matcher(line).matches() && (section != '>' || line.charAt(0) == '<')) {
                section = line.charAt(0);
            } else if (section == '>' || section == (side == MergeSide.OURS ? '<' : '=')) {
                kept.append(line);
            }
        }
        return kept.toString().getBytes(StandardCharsets.ISO_8859_1);
    }

    private static EcsException broken(String name, int line, String why) {
        return new EcsException(EcsException.Reason.BAD_ARCHIVE, name + ":" + line + ":1: " + why);
    }

    /** Merges the two sides, from {@code ancestor} if it is known, and else from the hunks' own base. */
    public SceneMerger.Result merge(byte @Nullable [] ancestor, String name, LinkedFiles files) {
        SceneTree from = null;
        try {
            byte[] old = ancestor != null || base == null ? ancestor : base.getBytes(StandardCharsets.UTF_8);
            from = old == null ? null : SceneTreeReader.read(old, name);
        } catch (EcsException noScene) {
            // Without a base nothing is lost: there are only more conflicts.
        }
        return SceneMerger.of(from, side(ours, name + " (our side)"), side(theirs, name + " (their side)"), files);
    }

    private static SceneTree side(String text, String name) {
        return SceneTreeReader.read(text.getBytes(StandardCharsets.UTF_8), name);
    }
}
