package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RenderCommandsTest {
    private static final int RED = 0xffff0000;
    private static final int BLUE = 0xff0000ff;
    private static final String SPRITE = "'Sprite': {'image': 'art.png', 'pivotX': 0, 'pivotY': 0}";

    @TempDir
    Path folder;

    private Path out;

    /** The art is 16 pixels square, red above and blue below. */
    @BeforeEach
    void writeArt() throws IOException {
        out = folder.resolve("out.png");
        BufferedImage art = new BufferedImage(16, 16, BufferedImage.TYPE_INT_ARGB);
        IntStream.range(0, 256).forEach(i -> art.setRGB(i % 16, i / 16, i < 128 ? RED : BLUE));
        ImageIO.write(art, "png", folder.resolve("art.png").toFile());
    }

    private Path scene(String name, String... components) throws IOException {
        String entities = IntStream.range(0, components.length)
                .mapToObj(i -> "{'id': 'e" + i + "', 'components': {" + components[i] + "}}")
                .collect(Collectors.joining(","));
        String text = "{'format': 'espalier.scene', 'version': 1, 'entities': [" + entities + "]}";
        return Files.writeString(folder.resolve(name + ".scene.json"), text.replace('\'', '"'));
    }

    private static String at(int x, int y) {
        return "'Transform2D': {'x': " + x + ", 'y': " + y + "}, ";
    }

    private BufferedImage render(Path file, Object... options) throws IOException {
        espalier(Stream.concat(Stream.of("render", file, "-o", out), Stream.of(options))
                        .toArray())
                .succeeds();
        return ImageIO.read(out.toFile());
    }

    /** The width, the height, and the colours at these points. */
    private static List<Integer> look(BufferedImage image, int... points) {
        List<Integer> seen = new ArrayList<>(List.of(image.getWidth(), image.getHeight()));
        for (int i = 0; i < points.length; i += 2) {
            seen.add(image.getRGB(points[i], points[i + 1]));
        }
        return seen;
    }

    @Test
    void aSceneAndItsPackAreAsLargeAsWhatTheyDraw() throws IOException {
        Path scene = scene(
                "a",
                at(-16, -4) + SPRITE,
                at(20, 20) + "'Shape': {'width': 8, 'height': 8, 'fill': '#00ff0080', 'strokeWidth': 0}");
        Path pack = folder.resolve("a.pack");
        espalier("convert", scene, pack).succeeds();

        assertThat(look(render(scene), 0, 7, 0, 8, 20, 0, 39, 27)).containsExactly(40, 28, RED, BLUE, 0, 0x8000ff00);
        assertThat(look(render(pack, "--scale", 2), 0, 15, 0, 16)).containsExactly(80, 56, RED, BLUE);
    }

    @Test
    void aPictureOfManyBandsHasNoSeams() throws IOException {
        BufferedImage image = render(scene("a", SPRITE), "--scale", 150);

        for (int y = 0; y < 2400; y++) {
            assertThat(image.getRGB(y, y)).isEqualTo(y < 1200 ? RED : BLUE);
        }
    }

    @Test
    void whereYPointsUpPicturesAndMapsStayUpright() throws IOException {
        Files.writeString(folder.resolve("espalier.json"), "{\"yAxis\": \"up\"}");
        Path map = Files.writeString(folder.resolve("a.tmx"), """
                <map orientation='orthogonal' width='1' height='2' tilewidth='16' tileheight='16'>
                <tileset firstgid='1' tilewidth='16' tileheight='16'><image source='art.png' width='16' height='16'/></tileset>
                <layer width='1' height='2'><data encoding='csv'>1,0</data></layer></map>""");
        Path converted = folder.resolve("b.scene.json");
        espalier("convert", map, converted).succeeds();
        assertThat(converted).content().contains("-1");

        assertThat(look(render(scene("a", at(0, 0) + SPRITE, at(16, 16) + SPRITE)), 0, 0, 16, 0, 16, 15))
                .containsExactly(32, 32, 0, RED, BLUE);
        assertThat(look(render(map), 0, 0, 0, 15, 0, 16)).containsExactly(16, 32, RED, BLUE, 0);
        assertThat(look(render(converted), 0, 0, 0, 15)).containsExactly(16, 16, RED, BLUE);
    }

    @Test
    void anIntegerGridIsDrawnInItsOrder() throws IOException {
        Path scene = scene(
                "a",
                "'IntGrid': {'opacity': 1, 'order': -1, 'meanings': [{'value': 1, 'name': 'Wall', 'color': '#00ff00'}], 'cells': {'encoding': 'runs', '0,0': '1 1'}}",
                SPRITE);

        assertThat(look(render(scene), 0, 0, 16, 0)).containsExactly(32, 16, RED, 0xff00ff00);
    }

    @Test
    void itNeedsNeitherADisplayNorJavaFx() throws Exception {
        Path scene = scene(
                "a",
                SPRITE,
                "'Shape': {'width': 80, 'fill': '', 'strokeWidth': 0}, 'TextBlock': {'text': 'MM', 'size': 30, 'color': '#00ff00'}");
        ProcessBuilder jvm = Run.jvm(folder, List.of(), "render", scene.toString(), "-o", out.toString());
        jvm.command()
                .replaceAll(word -> Stream.of(word.split(File.pathSeparator, -1))
                        .filter(part -> !part.contains("javafx"))
                        .collect(Collectors.joining(File.pathSeparator)));
        jvm.environment().put("DISPLAY", "none");

        assertThat(Run.of(jvm, folder).succeeds().err()).isEmpty();
        assertThat(ImageIO.read(out.toFile()).getRGB(0, 0, 80, 32, null, 0, 80)).contains(RED, 0xff00ff00);
    }

    @Test
    void whatCannotBeReadIsNamed() throws IOException {
        Files.writeString(folder.resolve("junk.png"), "not an image");
        Path scene = scene(
                "a",
                "'Sprite': {'image': 'gone.png'}",
                "'Sprite': {'image': 'junk.png'}",
                "'Sprite': {'image': 'art.png', 'sourceWidth': 99}",
                "'TileLayer': {'tilesets': [{'file': 'lost.tileset.json'}], 'cells': {'encoding': 'runs', '0,0': '1'}}");

        assertThat(espalier("render", scene, "-o", out).succeeds().err())
                .contains(
                        "gone.png cannot be drawn", "junk.png cannot be drawn", "reaches outside", "lost.tileset.json");
    }

    @Test
    void aStandardComponentWithABadValueIsRefused() throws IOException {
        Path scene = scene("a", SPRITE, "'Transform2D': {'x': 'left'}");

        espalier("render", scene, "-o", out).fails(1, "a.scene.json", "Transform2D");
        assertThat(out).doesNotExist();
    }

    @Test
    void badRequestsWriteNothing() throws IOException {
        Path scene = scene("a", SPRITE, "'Sprite': {'image': 'hidden.png', 'visible': false}");
        Path hidden = Files.copy(folder.resolve("art.png"), folder.resolve("hidden.png"));

        espalier("render", scene, "-o", out, "--scale", 1e6).fails(1, "16000000 × 16000000", "image-pixels");
        espalier("render", scene("long", SPRITE, at(2_000_000, 0) + SPRITE), "-o", out)
                .fails(1, "pixels long");
        espalier("render", scene, "-o", out, "--scale", "NaN").fails(2, "--scale");
        espalier("render", scene("empty"), "-o", out).fails(1, "empty.scene.json has no visible");
        espalier("render", scene, "-o", scene).fails(2, ".png");
        espalier("render", scene, "-o", hidden).fails(1, "is an input");
        espalier("diff", scene, scene, "--image", folder.resolve("art.png")).fails(1, "is an input");
        espalier("diff", scene, scene, "--scale", 2).fails(2, "--image");
        assertThat(out).doesNotExist();
        assertThat(hidden).hasSameBinaryContentAs(folder.resolve("art.png"));
    }

    @Test
    void aDiffOutlinesWhatChangedEvenIfItLooksTheSame() throws IOException {
        Path older = scene("a", at(0, 0) + SPRITE, at(32, 0) + SPRITE + ", 'Health': {'hp': 1}");
        Path newer = scene("b", at(0, 0) + SPRITE, at(32, 0) + SPRITE + ", 'Health': {'hp': 2}", at(80, 0) + SPRITE);

        Run run = espalier("diff", older, newer, "--image", out);

        assertThat(run.code()).isEqualTo(1);
        assertThat(run.out()).contains("Health.hp 1 -> 2");
        BufferedImage image = ImageIO.read(out.toFile());
        int right = 96 + 16;
        assertThat(look(image, 32, 0, 31, 0, right + 31, 0, right + 80, 0, right + 79, 0))
                .containsExactly(right + 96, 16, RED, 0xfff85149, 0xff3fb950, RED, 0xff3fb950);
        assertThat(image.getRGB(0, 0)).isEqualTo(image.getRGB(right, 0)).isNotEqualTo(RED);
        assertThat(image.getRGB(80, 0)).isEqualTo(image.getRGB(20, 0));
    }

    @Test
    void aGamesOwnTypesAreDrawnByTheProjectsMappingInTheirOrder() throws IOException {
        Files.writeString(folder.resolve("espalier.json"), """
                {"yAxis": "up", "pixelsPerUnit": 8, "mapping": {"Place": {"x": "x", "y": "y", "order": "z"},
                 "Look": {"image": "art", "region": "frame"}}}""");
        Files.writeString(folder.resolve("game.atlas"), "art.png\nsize:16,16\nsea\nbounds:0,8,8,8\nindex:2\n");
        Path scene = scene(
                "a",
                "'Place': {'x': 0, 'y': 0, 'z': 0.2}, 'Look': {'art': {'$asset': 'art.png#0,0,8,8'}}",
                "'Place': {'x': 0.5, 'y': 0, 'z': 0.1}, 'Look': {'art': {'$asset': 'art.png#sea[2]'}}",
                "'Place': {'x': 0, 'y': 1, 'z': 0}, 'Look': {'art': 'game.atlas', 'frame': 'sea'}");

        assertThat(look(render(scene), 11, 16, 13, 16, 8, 8, 14, 8)).containsExactly(16, 24, RED, BLUE, BLUE, 0);
    }
}
