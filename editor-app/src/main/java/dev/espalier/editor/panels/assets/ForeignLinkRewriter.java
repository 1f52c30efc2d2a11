package dev.espalier.editor.panels.assets;

import dev.espalier.ecs.internal.archive.model.FileLinks;
import dev.espalier.reflect.internal.io.DecodedText;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Rewrites the paths in other tools' files: libGDX atlases and fonts, and Tiled's and LDtk's files. */
final class ForeignLinkRewriter {

    private static final Pattern ENDINGS =
            Pattern.compile("(?i).*\\.(atlas|pack|fnt|tm[xj]|ts[xj]|t[xj]|world|ldtkl?)");

    /** A page of an atlas: the first line with no colon, at the start or after a blank line. */
    private static final Pattern PAGE = Pattern.compile(
            "(?:\\A(?:[^\\r\\n]*:[^\\r\\n]*\\R)*+|\\n[ \\t\\r]*\\n|\\A\\s+)[ \\t]*([^\\r\\n:]*[^\\s:])[ \\t]*$",
            Pattern.MULTILINE);

    private static final Pattern QUOTED = Pattern.compile(
            "\\b(?:source|template|image|file|fileName|value|__value|\\w*[rR]elPath)\"?\\s*[=:]\\s*\"([^\"\\r\\n]+)\"");

    private ForeignLinkRewriter() {}

    static boolean mayHoldLinks(Path file) {
        return ENDINGS.matcher(String.valueOf(file.getFileName())).matches();
    }

    /**
     * Returns the file with every path to an existing file updated for a move. No other byte changes.
     *
     * @param after where a file is once the move is made
     * @param counter is called for each path that changes
     */
    static byte[] rewritten(Path file, byte[] content, UnaryOperator<Path> after, Runnable counter) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        // Latin-1 keeps every byte of a file that is in no Unicode encoding.
        DecodedText source = DecodedText.orLegacy(content, StandardCharsets.ISO_8859_1);
        String text = source.toString();
        boolean atlas = name.endsWith(".atlas") || name.endsWith(".pack");
        boolean xml = text.stripLeading().startsWith("<");
        // A level that LDtk stores in its own file has paths relative to its project, one folder up.
        String up = name.endsWith(".ldtkl") ? ".." : ".";
        Path oldFolder = file.resolveSibling(up).normalize();
        Path newFolder = after.apply(file).resolveSibling(up).normalize();
        StringBuilder out = new StringBuilder();
        int copied = 0;
        for (Matcher found = (atlas ? PAGE : QUOTED).matcher(text); found.find(); ) {
            String link = xml
                    ? found.group(1).replace("&apos;", "'").replace("&amp;", "&")
                    : found.group(1).replace("\\/", "/");
            Path target = existing(oldFolder, link);
            if (target != null
                    && !newFolder
                            .resolve(link)
                            .normalize()
                            .toString()
                            .equals(after.apply(target).toString())) {
                String now = AssetFile.within(newFolder, after.apply(target));
                out.append(text, copied, found.start(1))
                        .append(xml ? now.replace("&", "&amp;").replace("<", "&lt;") : now);
                copied = found.end(1);
                counter.run();
            }
        }
        return copied == 0 ? content : source.encode(out.append(text, copied, text.length()));
    }

    private static @Nullable Path existing(Path folder, String link) {
        try {
            Path target = folder.resolve(link).normalize();
            return !FileLinks.isAbsolute(link) && Files.isRegularFile(target) ? target : null;
        } catch (InvalidPathException noPath) {
            return null;
        }
    }
}
