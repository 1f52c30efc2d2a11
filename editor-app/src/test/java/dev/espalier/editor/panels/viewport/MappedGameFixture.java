package dev.espalier.editor.panels.viewport;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.inspector.Inspector;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Scanner;
import javax.imageio.ImageIO;

/** A game with no standard components: y points up, a unit is 16 pixels, and angles are radians. */
final class MappedGameFixture {
    static final String PROJECT = """
            {"assets": "art", "yAxis": "up", "pixelsPerUnit": 16, "mapping": {
              "Body": {"x": "position.x", "y": "position.y", "rotation": "angle", "angle": "radians", "scaleX": "scale", "space": "parent"},
              "Look": {"region": "region", "atlas": "orchard.atlas", "order": "z"},
              "Hitbox": {"width": "w", "height": "h", "origin": "corner"},
              "Patrol": {"path": "stops"},
              "Fence": {"polygon": "vertices"},
              "Lever": {"icon": "toggle-left"}
            }}""";

    /** The pear is red over white, packed on its side, and has had an empty column cut from its left. */
    private static final String ATLAS = """
            orchard.png
            size: 64, 32
            apple
            bounds: 0, 0, 32, 32
            pear
            bounds: 32, 0, 16, 32
            offsets: 16, 0, 32, 32
            rotate: 90
            """;

    static final class Vec {
        float x;
        float y;
    }

    static final class Body {
        final Vec position = new Vec();
        double angle;
        float scale = 1;
    }

    record Look(String region, float z) {}

    record Hitbox(int w, int h) {}

    record Stop(float x, float y, int rest) {}

    record Patrol(List<Stop> stops) {}

    @SuppressWarnings("ArrayRecordComponent") // As libGDX keeps a polygon.
    record Fence(float[] vertices) {}

    record Lever(Entity opens) {}

    private MappedGameFixture() {}

    static Path writeProject(Path folder) throws IOException {
        Path art = Files.createDirectories(folder.resolve("art"));
        BufferedImage page = new BufferedImage(64, 32, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < 64 * 32; i++) {
            page.setRGB(i % 64, i / 64, i % 64 < 32 ? 0x00ff00 : i % 64 < 48 ? 0xff0000 : 0xffffff);
        }
        ImageIO.write(page, "png", art.resolve("orchard.png").toFile());
        Files.writeString(art.resolve("orchard.atlas"), ATLAS);
        return Files.writeString(folder.resolve("espalier.json"), PROJECT);
    }

    static World world() {
        World world = new World();
        place(world, "Apple", 0, 0, new Look("apple", 0.5f));
        place(world, "Pear", 1, 0, new Look("pear", 1.5f));
        place(world, "Gate", 4, 2, new Hitbox(2, 2));
        place(world, "Guard", -8, -5, new Patrol(List.of(new Stop(0, 2, 7), new Stop(4, 2, 9))));
        place(world, "Pen", 4, -6, new Fence(new float[] {1, 0, 4, 0, 4, 3}));
        place(world, "Lever", -5, 4, new Lever(null));
        return world;
    }

    private static void place(World world, String name, float x, float y, Object more) {
        Body body = new Body();
        body.position.x = x;
        body.position.y = y;
        world.hierarchy().rename(world.create(body, more), name);
    }

    /** Prints its inspector's URL, and runs until its input ends. */
    public static void main(String[] args) throws IOException, InterruptedException {
        World world = world();
        Thread listener = new Thread(() -> new Scanner(System.in, StandardCharsets.UTF_8).forEachRemaining(word -> {}));
        listener.start();
        try (Inspector inspector = Inspector.attach(world)) {
            System.out.println(inspector.url());
            while (listener.isAlive()) {
                world.tick();
                listener.join(5);
            }
        }
    }
}
