package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.internal.io.DecodedText;
import dev.espalier.reflect.value.Value;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text of a map or a tileset, which can be brought from one state to another with the least change. */
public final class TiledDocument {
    private static final String NEW_XML = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<map version=\"1.10\"/>\n";
    private static final String NEW_JSON =
            "{ \"layers\":[],\n \"tilesets\":[],\n \"type\":\"map\",\n \"version\":\"1.10\"\n}\n";
    private static final List<String> LINKS = List.of("source", "template", "image");
    private static final List<String> HOLDERS = List.of(
            "layers", "objects", "tilesets", "tiles", "objectgroup", "properties", "items", "wangsets", "colors");

    private final DecodedText source;
    private final TiledPart root;
    private final Consumer<StringBuilder> writer;
    private final boolean xml;

    /** Takes a file that the importer has read, and so is well formed. */
    public TiledDocument(DecodedText source) {
        this.source = source;
        String text = source.toString();
        xml = text.stripLeading().startsWith("<");
        String newline = text.contains("\r\n") ? "\r\n" : "\n";
        if (xml) {
            XmlSourceElement document = XmlSourceElement.parse(text);
            XmlSourceElement top = document.children.get(0);
            TextLayout layout = top.children.isEmpty()
                    ? new TextLayout(newline, " ")
                    : TextLayout.of(Objects.toString(top.children.get(0).lead, ""));
            root = new XmlTiledPart(top, layout);
            writer = out -> document.write(out, layout);
        } else {
            JsonSourceNode document = JsonSourceNode.parse(text);
            JsonSourceNode top = document.entries.get(0).value;
            JsonSourceNode.Entry last = top.entries.get(top.entries.size() - 1);
            TextLayout layout = TextLayout.of(Objects.toString(last.lead, ""));
            boolean tiled = !layout.isCompact() && " ".equals(top.entries.get(0).lead);
            JsonSourceNode.Style style = new JsonSourceNode.Style(
                    layout, tiled, Objects.toString(last.label, "").endsWith(" ") ? ": " : ":");
            root = new JsonTiledPart(top, style);
            writer = out -> document.write(out, style);
        }
    }

    MergeNode mergeNode() {
        return root instanceof XmlTiledPart part
                ? new XmlMergeNode(part.element(), part.layout(), false)
                : new JsonMergeNode("map", ((JsonTiledPart) root).node(), ((JsonTiledPart) root).style());
    }

    /** A map with nothing in it. */
    public static TiledDocument blank(boolean xml) {
        return new TiledDocument(
                new DecodedText(CharBuffer.wrap(xml ? NEW_XML : NEW_JSON), StandardCharsets.UTF_8, false));
    }

    /**
     * Writes where two states of the file differ.
     *
     * @param before what the text holds; null for a blank map
     * @param ids the keys of the text's layers and objects, each before those inside it
     */
    public void change(@Nullable TiledElement before, TiledElement after, List<String> ids) {
        new TiledPatcher(root, before, ids).patch(after);
    }

    /** Rewrites every path to another file, for a map that is saved in another folder. */
    public void relink(UnaryOperator<String> move) {
        relink(root, move);
    }

    private static void relink(TiledPart part, UnaryOperator<String> move) {
        for (String key : part.text("type").equals("file") && part.has("value") ? List.of("value") : LINKS) {
            String moved = move.apply(part.text(key));
            if (!moved.equals(part.text(key))) {
                part.set(key, Value.of(moved));
            }
        }
        for (String list : HOLDERS) {
            List<TiledPart> children = part.list(list);
            children.forEach(child -> relink(child, move));
            if (list.equals("properties") && !children.isEmpty()) {
                part.setList(list, children);
            }
        }
    }

    /** In the encoding that the file had. */
    public byte[] bytes() {
        StringBuilder out = new StringBuilder(source.chars().length());
        writer.accept(out);
        CharsetEncoder encoder = source.charset().newEncoder();
        if (!xml || encoder.canEncode(out)) {
            return source.encode(out);
        }
        return source.encode(out.codePoints()
                .mapToObj(c -> encoder.canEncode(Character.toString(c)) ? Character.toString(c) : "&#" + c + ";")
                .collect(Collectors.joining()));
    }
}
