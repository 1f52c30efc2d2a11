package dev.espalier.inspector.testing;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A seeded Tiled map that can be edited at random. Its images are {@code a.png} to {@code d.png}, of four tiles each. */
public final class RandomTiledMap {
    private static final List<String> SHAPES = List.of(
            "", "<ellipse/>", "<point/>", "<polygon points=\"0,0 8,0 8,%d\"/>", "<polyline points=\"0,0 %d,4\"/>");

    private static final class RandomLayer {
        String tag;
        String name;
        final Map<String, String> attributes = new TreeMap<>();
        final Map<String, String> properties = new TreeMap<>();
        final Map<List<Integer>, RandomTile> cells = new HashMap<>();
        final List<RandomObject> objects = new ArrayList<>();
        final List<RandomLayer> children = new ArrayList<>();
    }

    private static final class RandomObject {
        int id;
        int x;
        String shape = "";
        RandomTile tile;
        final Map<String, String> properties = new TreeMap<>();
    }

    private record RandomTile(String tileset, int id, int flips) {}

    private final Random random;
    private final List<String> tilesets = new ArrayList<>(List.of("a"));
    private final Map<String, String> tileDetails = new TreeMap<>();
    private final RandomLayer root = new RandomLayer();
    private int width = 5;
    private int height = 4;
    private int lastId;

    /** Its first layer is named {@code ground}, is full, and keeps its name and its place. */
    public RandomTiledMap(long seed) {
        random = new Random(seed);
        RandomLayer ground = newLayer("layer");
        ground.name = "ground";
        IntStream.range(0, 100).forEach(i -> ground.cells.put(List.of(i % 10, i / 10), tile()));
        root.children.addAll(List.of(ground, newLayer("objectgroup"), newLayer("layer")));
        edit(25);
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }

    private RandomTile tile() {
        return new RandomTile(any(tilesets), random.nextInt(4), random.nextInt(8));
    }

    private RandomLayer newLayer(String tag) {
        RandomLayer layer = new RandomLayer();
        layer.tag = tag;
        layer.name = "layer " + random.nextInt(6);
        return layer;
    }

    private static Stream<RandomLayer> below(RandomLayer parent) {
        return parent.children.stream().flatMap(child -> Stream.concat(Stream.of(child), below(child)));
    }

    private List<RandomLayer> all(String tag) {
        return below(root).filter(layer -> layer.tag.equals(tag)).toList();
    }

    private void insert(RandomLayer layer) {
        RandomLayer parent =
                any(Stream.concat(Stream.of(root), all("group").stream()).toList());
        int first = parent.equals(root) ? 1 : 0;
        parent.children.add(first + random.nextInt(parent.children.size() + 1 - first), layer);
    }

    public RandomTiledMap edit(int edits) {
        for (int i = 0; i < edits; i++) {
            switch (random.nextInt(4)) {
                case 0 ->
                    any(all("layer"))
                            .cells
                            .put(
                                    List.of(random.nextInt(width), random.nextInt(height)),
                                    random.nextInt(4) == 0 ? null : tile());
                case 1 -> editLayers();
                case 2 -> editObjects();
                default -> editTilesetsOrSize();
            }
        }
        return this;
    }

    private void editLayers() {
        RandomLayer layer = any(below(root).toList());
        int kind = random.nextInt(layer.name.equals("ground") ? 5 : 9);
        switch (kind) {
            case 0, 1 -> insert(newLayer(any(List.of("layer", "objectgroup", "group", "imagelayer"))));
            case 2 -> layer.attributes.put(any(List.of("offsetx", "offsety", "parallaxx")), "" + random.nextInt(9));
            case 3 -> layer.attributes.put(any(List.of("visible", "opacity")), "" + random.nextInt(2));
            case 4 -> editProperty(any(List.of(root, layer)).properties);
            case 5 -> layer.name = "layer " + random.nextInt(6);
            default -> {
                Stream.concat(Stream.of(root), below(root)).toList().forEach(parent -> parent.children.remove(layer));
                if (kind != 6) {
                    insert(layer);
                }
            }
        }
    }

    private void editProperty(Map<String, String> properties) {
        String name = "p" + random.nextInt(2);
        if (random.nextInt(4) == 0) {
            properties.remove(name);
        } else {
            properties.put(
                    name,
                    "type=\"" + any(List.of("int", "float", "object")) + "\" value=\"" + random.nextInt(lastId + 1)
                            + "\"");
        }
    }

    private void editObjects() {
        if (all("objectgroup").isEmpty()) {
            return;
        }
        List<RandomObject> objects = any(all("objectgroup")).objects;
        if (objects.isEmpty() || random.nextInt(3) == 0) {
            objects.add(new RandomObject());
            objects.get(objects.size() - 1).id = ++lastId;
        }
        RandomObject object = any(objects);
        switch (random.nextInt(7)) {
            case 0 -> object.x = random.nextInt(50);
            case 1 -> object.shape = any(SHAPES).formatted(random.nextInt(9));
            case 2 -> object.tile = object.tile == null ? tile() : null;
            case 3 -> editProperty(object.properties);
            case 4 -> Collections.shuffle(objects, random);
            case 5 -> objects.remove(object);
            default -> {
                objects.remove(object);
                any(all("objectgroup")).objects.add(object);
            }
        }
    }

    private void editTilesetsOrSize() {
        String tileset = any(List.of("b", "c", "d"));
        switch (random.nextInt(6)) {
            case 0 -> {
                if (!tilesets.remove(tileset)) {
                    tilesets.add(random.nextInt(tilesets.size() + 1), tileset);
                }
            }
            case 1 -> width = 4 + random.nextInt(3);
            case 2 -> height = 3 + random.nextInt(3);
            default ->
                tileDetails.put(
                        any(tilesets) + random.nextInt(4),
                        any(List.of(
                                        "",
                                        "<properties><property name=\"cost\" value=\"%d\"/></properties>",
                                        "<objectgroup><object id=\"1\" x=\"%d\" y=\"0\" width=\"4\" height=\"4\"/></objectgroup>",
                                        "<animation><frame tileid=\"%d\" duration=\"50\"/><frame tileid=\"1\" duration=\"70\"/></animation>"))
                                .formatted(random.nextInt(4)));
        }
    }

    private String gid(RandomTile tile) {
        return tile == null || !tilesets.contains(tile.tileset)
                ? "0"
                : Integer.toUnsignedString((1 + 4 * tilesets.indexOf(tile.tileset) + tile.id) | (tile.flips << 29));
    }

    private static String xml(Map<String, String> properties) {
        return properties.entrySet().stream()
                .map(it -> "<property name=\"" + it.getKey() + "\" " + it.getValue() + "/>")
                .collect(Collectors.joining("", "<properties>", "</properties>\n"));
    }

    private String xml(RandomObject object) {
        String gid = gid(object.tile);
        return "<object id=\"%d\" name=\"o%d\" x=\"%d\" y=\"8\" width=\"16\" height=\"12\"%s>%s%s</object>\n"
                .formatted(
                        object.id,
                        object.id % 3,
                        object.x,
                        gid.equals("0") ? "" : " gid=\"" + gid + "\"",
                        xml(object.properties),
                        object.shape);
    }

    private String xml(RandomLayer layer) {
        StringBuilder text = new StringBuilder("<" + layer.tag + " name=\"" + layer.name + "\"");
        layer.attributes.forEach((key, value) -> text.append(" " + key + "=\"" + value + "\""));
        text.append(" width=\"" + width + "\" height=\"" + height + "\">").append(xml(layer.properties));
        if (layer.tag.equals("layer")) {
            text.append(IntStream.range(0, width * height)
                    .mapToObj(i -> gid(layer.cells.get(List.of(i % width, i / width))))
                    .collect(Collectors.joining(",", "<data encoding=\"csv\">", "</data>")));
        } else if (layer.tag.equals("imagelayer")) {
            text.append("<image source=\"d.png\"/>");
        }
        layer.objects.forEach(object -> text.append(xml(object)));
        layer.children.forEach(child -> text.append(xml(child)));
        return text.append("</" + layer.tag + ">\n").toString();
    }

    /** As a {@code .tmx} file. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder(
                "<map orientation=\"orthogonal\" width=\"%d\" height=\"%d\" tilewidth=\"16\" tileheight=\"16\">\n"
                        .formatted(width, height));
        text.append(xml(root.properties));
        for (String name : tilesets) {
            text.append(
                    "<tileset firstgid=\"%d\" name=\"%s\" tilewidth=\"16\" tileheight=\"16\"><image source=\"%s.png\"/>"
                            .formatted(1 + 4 * tilesets.indexOf(name), name, name));
            for (int id = 0; id < 4; id++) {
                text.append("<tile id=\"" + id + "\">" + tileDetails.getOrDefault(name + id, "") + "</tile>");
            }
            text.append("</tileset>\n");
        }
        root.children.forEach(layer -> text.append(xml(layer)));
        return text.append("</map>\n").toString();
    }
}
