package dev.espalier.editor.scene.tiled.document;

import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An element of a {@code .tmx} or {@code .tsx} file. */
record XmlTiledPart(XmlSourceElement element, TextLayout layout) implements TiledPart {
    /** Where a list's items are: the element around them, if they have one, and their own names. */
    private record Place(String wrapper, List<String> tags) {}

    private static final Map<String, Place> PLACES = Map.ofEntries(
            Map.entry("layers", new Place("", words("layer objectgroup imagelayer group"))),
            Map.entry("objects", new Place("", words("object"))),
            Map.entry("tilesets", new Place("", words("tileset"))),
            Map.entry("tiles", new Place("", words("tile"))),
            Map.entry("colors", new Place("", words("wangcolor"))),
            Map.entry("edgecolors", new Place("", words("wangedgecolor"))),
            Map.entry("cornercolors", new Place("", words("wangcornercolor"))),
            Map.entry("wangtiles", new Place("", words("wangtile"))),
            Map.entry("items", new Place("", words("item"))),
            Map.entry("properties", new Place("properties", words("property"))),
            Map.entry("animation", new Place("animation", words("frame"))),
            Map.entry("wangsets", new Place("wangsets", words("wangset"))),
            Map.entry("terrains", new Place("terraintypes", words("terrain"))),
            Map.entry("chunks", new Place("data", words("chunk"))));

    private static final Map<String, String> OF_IMAGE =
            Map.of("image", "source", "imagewidth", "width", "imageheight", "height", "transparentcolor", "trans");
    private static final Set<String> OF_DATA = Set.of("encoding", "compression");
    private static final Set<String> MARKS = Set.of("ellipse", "point", "capsule");
    private static final Set<String> OUTLINES = Set.of("polygon", "polyline");
    private static final Pattern EMBEDDED = Pattern.compile("data:image/(\\w+);base64,(.*)");

    private static final List<String> LAYER_ORDER =
            words("color draworder id name class x y width height visible locked"
                    + " opacity tintcolor offsetx offsety parallaxx parallaxy mode repeatx repeaty");

    /** The order in which Tiled writes attributes, so that its next save moves none. */
    private static final Map<String, List<String>> ATTRIBUTE_ORDER = Map.of(
            "map",
            words(
                    "version tiledversion class orientation renderorder compressionlevel width height tilewidth tileheight"
                            + " infinite hexsidelength staggeraxis staggerindex skewx skewy parallaxoriginx parallaxoriginy"
                            + " backgroundcolor nextlayerid nextobjectid"),
            "tileset",
            words(
                    "firstgid source version tiledversion name class tilewidth tileheight spacing margin tilecount columns"
                            + " backgroundcolor objectalignment tilerendersize fillmode"),
            "object",
            words("id template name type class gid x y width height rotation opacity visible"),
            "tile",
            words("id x y width height type class probability"),
            "image",
            words("format source trans width height"),
            "property",
            words("name type propertytype value"),
            "text",
            words("fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign"),
            "wangset",
            words("name class type tile"),
            "wangcolor",
            words("name class color tile probability"),
            "chunk",
            words("x y width height"));

    private static final List<String> CHILD_ORDER = words("editorsettings tileoffset grid transformations properties"
            + " tileset image terraintypes tile data layer imagelayer group objectgroup object animation wangsets"
            + " ellipse capsule point polygon polyline text");
    private static final List<String> PROPERTIES_LAST = words("image wangcolor wangtile properties");

    private static List<String> words(String text) {
        return List.of(text.split(" ", -1));
    }

    @Override
    public boolean has(String key) {
        return find(key) != null || (MARKS.contains(key) && element.child(key) != null);
    }

    @Override
    public String text(String key) {
        return Objects.toString(find(key), "");
    }

    private @Nullable String find(String key) {
        XmlSourceElement holder = OF_IMAGE.containsKey(key)
                ? element.child("image")
                : OF_DATA.contains(key) ? element.child("data") : element;
        return holder == null ? null : holder.attribute(OF_IMAGE.getOrDefault(key, key));
    }

    @Override
    public void set(String key, Value value) {
        boolean removes = value.isNull();
        if (key.equals("image")) {
            setImage(value);
        } else if (OF_IMAGE.containsKey(key) || OF_DATA.contains(key)) {
            String tag = OF_DATA.contains(key) ? "data" : "image";
            if (!removes || element.child(tag) != null) {
                child(tag)
                        .setAttribute(
                                OF_IMAGE.getOrDefault(key, key),
                                removes ? null : TiledPart.plain(value).replace("#", ""));
            }
        } else if (MARKS.contains(key) || OUTLINES.contains(key)) {
            if (removes) {
                removeChildren(key);
            } else {
                child(key).setAttribute("points", OUTLINES.contains(key) ? points(value) : null);
            }
        } else if (key.equals("text")) {
            setContent(removes ? "" : value.asText());
        } else if (key.equals("value")) {
            setValue(value);
        } else {
            setAttribute(key, removes ? null : attributeText(value));
        }
    }

    private static String attributeText(Value value) {
        if (value instanceof Value.Items list) {
            return list.items().stream().map(TiledPart::plain).collect(Collectors.joining(","));
        }
        return value instanceof Value.Bool flag ? (flag.value() ? "1" : "0") : TiledPart.plain(value);
    }

    private static String points(Value corners) {
        return corners.asList().stream()
                .map(Value::asStruct)
                .map(it -> TiledPart.plain(it.get("x")) + "," + TiledPart.plain(it.get("y")))
                .collect(Collectors.joining(" "));
    }

    private void setImage(Value link) {
        String source = link.isNull() ? "" : link.asText();
        if (source.isEmpty()) {
            removeChildren("image");
            return;
        }
        XmlTiledPart image = child("image");
        Matcher embedded = EMBEDDED.matcher(source);
        boolean inside = embedded.matches();
        image.setAttribute("source", inside ? null : source);
        image.setAttribute("format", inside ? embedded.group(1) : null);
        image.removeChildren("data");
        if (inside) {
            image.set("encoding", Value.of("base64"));
            image.setEncodedGids(embedded.group(2));
        }
    }

    /** A property's value. Tiled writes text of several lines as content. */
    private void setValue(Value value) {
        String text = value.isNull() ? null : TiledPart.plain(value);
        boolean lines = text != null && text.contains("\n");
        setAttribute("value", lines ? null : text);
        if (text != null && lines) {
            setContent(text);
        } else if (element.children.isEmpty()) {
            element.setText(null);
        }
    }

    private void setContent(String text) {
        element.setText(XmlSourceElement.escaped(text).replace("\n", layout.isCompact() ? "\n" : layout.newline()));
    }

    private void setAttribute(String key, @Nullable String text) {
        element.setAttribute(key, text, ATTRIBUTE_ORDER.getOrDefault(element.name, LAYER_ORDER));
    }

    @Override
    public boolean writesDefault(String key) {
        return switch (element.name) {
            case "map" -> key.equals("infinite");
            case "tileset", "wangset", "wangcolor" -> key.equals("name") || key.equals("probability");
            default -> false;
        };
    }

    private static Place placeOf(String list) {
        return PLACES.getOrDefault(list, new Place("", List.of(list)));
    }

    @Override
    public List<TiledPart> list(String key) {
        Place place = placeOf(key);
        XmlSourceElement holder = place.wrapper.isEmpty() ? element : element.child(place.wrapper);
        // Outside a tile, an object group is one of the layers.
        return holder == null || (key.equals("objectgroup") && !element.name.equals("tile"))
                ? List.of()
                : holder.children.stream()
                        .filter(it -> place.tags.contains(it.name))
                        .<TiledPart>map(it -> new XmlTiledPart(it, layout))
                        .toList();
    }

    @Override
    public void setList(String key, List<TiledPart> parts) {
        Place place = placeOf(key);
        XmlTiledPart holder = place.wrapper.isEmpty() ? this : child(place.wrapper);
        holder.setChildren(
                place.tags,
                parts.stream().map(it -> ((XmlTiledPart) it).element).toList());
        if (!holder.equals(this)
                && !key.equals("chunks")
                && holder.element.children.isEmpty()
                && holder.element.tail == null) {
            removeChildren(place.wrapper);
        }
    }

    private void setChildren(List<String> tags, List<XmlSourceElement> wanted) {
        boolean propertiesLast = element.name.equals("wangset") || element.name.equals("imagelayer");
        int place = XmlSourceElement.placeFor(
                tags.get(0),
                element.children.stream().map(it -> it.name).toList(),
                propertiesLast ? PROPERTIES_LAST : CHILD_ORDER);
        element.replaceChildren(it -> tags.contains(it.name), wanted, place);
    }

    private void removeChildren(String tag) {
        if (element.child(tag) != null) {
            setChildren(List.of(tag), List.of());
        }
    }

    /** Adds the child if there is none. */
    private XmlTiledPart child(String tag) {
        XmlSourceElement child = element.child(tag);
        if (child == null) {
            child = new XmlSourceElement(tag);
            setChildren(List.of(tag), List.of(child));
        }
        return new XmlTiledPart(child, layout);
    }

    @Override
    public TiledPart create(String list, String kind) {
        String tag = list.equals("items") ? "item" : kind.equals("tilelayer") ? "layer" : kind;
        return new XmlTiledPart(new XmlSourceElement(tag), layout);
    }

    @Override
    public boolean isBare() {
        return element.children.isEmpty() && element.attributeCount() <= 1;
    }

    private XmlTiledPart data() {
        return element.name.equals("chunk") ? this : child("data");
    }

    @Override
    public void setGids(int[] gids, int @Nullable [] before, int width, boolean csv) {
        XmlTiledPart data = data();
        if (csv) {
            String old = data.element.tail;
            String edited = before == null || old == null ? null : GidText.edited(old, gids, before);
            String newline = layout.newline();
            data.element.setText(
                    edited != null ? edited : newline + GidText.rows(gids, width, ",", "," + newline) + newline);
            return;
        }
        List<TiledPart> tiles = new ArrayList<>(data.list("tiles"));
        int[] kept = tiles.size() == gids.length ? before : null;
        if (kept == null) {
            tiles = Stream.generate(() -> create("tiles", "tile"))
                    .limit(gids.length)
                    .toList();
            data.setList("tiles", tiles);
        }
        for (int i = 0; i < gids.length; i++) {
            if (kept == null || kept[i] != gids[i]) {
                tiles.get(i).set("gid", gids[i] == 0 ? Value.ofNull() : Value.of(Integer.toUnsignedLong(gids[i])));
            }
        }
    }

    @Override
    public void setEncodedGids(String base64) {
        XmlSourceElement data = data().element;
        String old = Objects.toString(data.tail, "");
        if (old.isBlank()) {
            data.setText(null);
            data.indentedText = base64;
        } else {
            data.setText(old.substring(0, old.length() - old.stripLeading().length())
                    + base64
                    + old.substring(old.stripTrailing().length()));
        }
    }

    @Override
    public void clearGids() {
        data().element.children.clear();
        data().element.setText(null);
    }
}
