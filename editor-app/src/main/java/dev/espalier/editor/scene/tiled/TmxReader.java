package dev.espalier.editor.scene.tiled;

import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.importing.ImportTextReader;
import dev.espalier.reflect.internal.io.ResourceLimit;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** Reads Tiled's XML into the shape of its JSON, so that one importer serves both. */
public final class TmxReader {
    /** The key of a list of the elements that have no place in that shape. */
    static final String UNKNOWN = "@unknown";

    private static final Map<String, String> LAYERS =
            Map.of("layer", "tilelayer", "objectgroup", "objectgroup", "imagelayer", "imagelayer", "group", "group");
    private static final Map<String, String> LISTS = Map.of(
            "tileset",
            "tilesets",
            "object",
            "objects",
            "tile",
            "tiles",
            "chunk",
            "chunks",
            "wangcolor",
            "colors",
            "wangedgecolor",
            "edgecolors",
            "wangcornercolor",
            "cornercolors",
            "wangtile",
            "wangtiles",
            "objecttype",
            "objecttypes",
            "property",
            "members");
    private static final Set<String> SINGLE = Set.of("tileoffset", "grid", "transformations", "editorsettings");
    private static final Set<String> MARKS = Set.of("ellipse", "point", "capsule");

    private record Element(String name, Value.Struct attributes, List<Element> children, StringBuilder text) {}

    private TmxReader() {}

    /** Reads the file that a node names, in either encoding. */
    static ImportNode linked(ImportNode link) {
        byte[] bytes = link.readLink();
        return ImportTextReader.isXml(bytes) ? read(link.link(), bytes) : ImportTextReader.json(link.link(), bytes);
    }

    public static ImportNode read(Path file, byte[] bytes) {
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        String text = ImportTextReader.text(file, bytes);
        String content = text.stripLeading();
        int skipped = (int) text.chars()
                .limit(text.length() - content.length())
                .filter(c -> c == '\n')
                .count();
        try {
            XMLStreamReader reader = factory.createXMLStreamReader(new StringReader(content));
            while (!reader.isStartElement()) {
                reader.next();
            }
            Element root = element(reader, skipped, 0);
            while (reader.hasNext()) {
                reader.next();
            }
            return ImportNode.root(file, shape(root).with("type", Value.of(root.name)));
        } catch (XMLStreamException e) {
            String line = e.getLocation() == null ? "" : ":" + (e.getLocation().getLineNumber() + skipped);
            throw ImportTextReader.refusal(file + line + ": "
                    + String.valueOf(e.getMessage()).replaceFirst("(?s)^ParseError.*?Message: ", ""));
        }
    }

    private static Element element(XMLStreamReader reader, int skipped, int depth) throws XMLStreamException {
        if (depth >= JsonValueReader.maxDepth()) {
            throw new XMLStreamException(ResourceLimit.NESTING.refusal("an element"), reader.getLocation());
        }
        Value.Struct.Builder attributes =
                Value.struct().put(ImportNode.LINE, reader.getLocation().getLineNumber() + (long) skipped);
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            attributes.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        Element element =
                new Element(reader.getLocalName(), attributes.build(), new ArrayList<>(), new StringBuilder());
        for (int event = reader.next(); event != XMLStreamConstants.END_ELEMENT; event = reader.next()) {
            if (event == XMLStreamConstants.START_ELEMENT) {
                element.children.add(element(reader, skipped, depth + 1));
            } else if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                element.text.append(reader.getText());
            } else if (event == XMLStreamConstants.ENTITY_REFERENCE) {
                throw new XMLStreamException(
                        "XML entities such as &" + reader.getLocalName() + "; are not read", reader.getLocation());
            }
        }
        return element;
    }

    private static Value.Struct shape(Element element) {
        Value.Struct.Builder out = Value.struct().putAll(element.attributes);
        Map<String, List<Value>> lists = new LinkedHashMap<>();
        for (Element child : element.children) {
            String name = child.name;
            if (element.name.equals("template")
                    || SINGLE.contains(name)
                    || (element.name.equals("tile") && name.equals("objectgroup"))) {
                out.put(name, shape(child));
            } else if (LAYERS.containsKey(name)) {
                lists.computeIfAbsent("layers", key -> new ArrayList<>())
                        .add(shape(child).with("type", Value.of(LAYERS.get(name))));
            } else if (LISTS.containsKey(name)) {
                lists.computeIfAbsent(LISTS.get(name), key -> new ArrayList<>())
                        .add(name.equals("chunk") ? data(child) : shape(child));
            } else if (!merge(child, out)) {
                lists.computeIfAbsent(UNKNOWN, key -> new ArrayList<>())
                        .add(child.attributes.with("name", Value.of(name)));
            }
        }
        lists.forEach((key, items) -> out.put(key, Value.items(items)));
        return out.build();
    }

    /** Merges a child that JSON stores as keys of its parent, and returns whether it is such a child. */
    private static boolean merge(Element child, Value.Struct.Builder out) {
        Value.Struct attributes = child.attributes;
        switch (child.name) {
            case "properties" -> out.put("properties", properties(child));
            case "data" -> out.putAll(data(child).without(ImportNode.LINE));
            case "text" -> out.put("text", attributes.with("text", Value.of(child.text.toString())));
            case "wangsets", "terraintypes" ->
                out.put(
                        child.name.equals("wangsets") ? child.name : "terrains",
                        Value.items(
                                child.children.stream().map(TmxReader::shape).toList()));
            case "animation" ->
                out.put(
                        "animation",
                        Value.items(
                                child.children.stream().map(Element::attributes).toList()));
            case "polygon", "polyline" -> out.put(child.name, points(attributes.get("points")));
            case "image" ->
                out.put("image", attributes.has("source") ? attributes.get("source") : embedded(child))
                        .put("imagewidth", attributes.get("width"))
                        .put("imageheight", attributes.get("height"))
                        .put("transparentcolor", attributes.get("trans"));
            default -> {
                out.put(child.name, true);
                return MARKS.contains(child.name);
            }
        }
        return true;
    }

    /** Returns an embedded image as a {@code data:} URI, which is how JSON stores it. */
    private static Value embedded(Element image) {
        String format =
                image.attributes.has("format") ? image.attributes.get("format").asText() : "png";
        return Value.of(
                image.children.isEmpty()
                        ? ""
                        : "data:image/" + format + ";base64,"
                                + image.children.get(0).text.toString().replaceAll("\\s+", ""));
    }

    private static Value.Struct data(Element data) {
        List<Value> gids = data.children.stream()
                .filter(child -> child.name.equals("tile"))
                .map(tile -> tile.attributes.has("gid") ? tile.attributes.get("gid") : Value.of(0))
                .toList();
        if (gids.isEmpty() && !data.children.isEmpty()) {
            return shape(data);
        }
        return data.attributes.with("data", gids.isEmpty() ? Value.of(data.text.toString()) : Value.items(gids));
    }

    private static Value properties(Element list) {
        return Value.items(list.children.stream().map(TmxReader::property).toList());
    }

    private static Value.Struct property(Element property) {
        Value.Struct out = property.attributes;
        if (out.get("type").equals(Value.of("list"))) {
            return out.with("value", properties(property));
        }
        if (out.get("type").equals(Value.of("class"))) {
            return property.children.isEmpty() ? out : out.with("properties", properties(property.children.get(0)));
        }
        return out.has("value") ? out : out.with("value", Value.of(property.text.toString()));
    }

    private static Value points(Value text) {
        List<Value> points = new ArrayList<>();
        for (String pair : (text.isNull() ? "" : text.asText()).strip().split("\\s+", -1)) {
            String[] parts = pair.split(",", 2);
            if (!pair.isEmpty()) {
                points.add(Value.struct()
                        .put("x", parts[0])
                        .put("y", parts.length > 1 ? parts[1] : "")
                        .build());
            }
        }
        return Value.items(points);
    }
}
