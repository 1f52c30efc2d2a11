package dev.espalier.editor.cli;

import static dev.espalier.editor.cli.Run.espalier;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.awt.image.BufferedImage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compares {@code espalier render} with Tiled's own {@code tmxrasterizer}. */
class TiledRenderingTest {
    /** How far a premultiplied channel may be off, since the two round a blend differently. */
    private static final int ROUNDING = 3;

    @TempDir
    Path folder;

    @BeforeEach
    void needsTiled() {
        assumeTrue(
                Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(place -> new File(place, "tmxrasterizer").canExecute()),
                "skipped: Tiled's tmxrasterizer is not on the path");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "orientation='orthogonal' backgroundcolor='#ff00ff'",
                "orientation='orthogonal' renderorder='left-up'",
                "orientation='orthogonal' infinite='1'",
                "orientation='isometric'",
                "orientation='staggered' staggeraxis='y' staggerindex='odd'",
                "orientation='hexagonal' staggeraxis='y' staggerindex='even' hexsidelength='4'"
            })
    void everyPixelOfTilesAndImagesAgrees(String attributes) throws Exception {
        Random random = new Random(7);
        BufferedImage sheet = new BufferedImage(32, 32, BufferedImage.TYPE_INT_ARGB);
        BufferedImage grey = new BufferedImage(10, 10, BufferedImage.TYPE_BYTE_GRAY);
        for (int i = 0; i < 32 * 32; i++) {
            sheet.setRGB(i % 32, i / 32, i % 7 == 0 ? 0xff00ff00 : random.nextInt() | (i % 3 == 0 ? 0 : 0xff000000));
            grey.getRaster().setSample(i % 10, i / 10 % 10, 0, random.nextInt(256));
        }
        ImageIO.write(sheet, "png", folder.resolve("sheet.png").toFile());
        ImageIO.write(grey, "png", folder.resolve("grey.png").toFile());
        boolean infinite = attributes.contains("infinite");
        // On a hexagonal map the diagonal flag is a turn by 60 degrees.
        int flags = attributes.contains("hexagonal") ? 0xc0000000 : 0xe0000000;
        Path map = Files.writeString(folder.resolve("map.tmx"), """
                <map version='1.8' %s width='6' height='4' tilewidth='16' tileheight='8'>
                <tileset firstgid='1' name='a' tilewidth='16' tileheight='16'><tileoffset x='2' y='-1'/>
                  <image source='sheet.png' trans='00ff00' width='32' height='32'/></tileset>
                <imagelayer offsetx='3' repeatx='1' repeaty='1'><image source='grey.png' width='10' height='10'/></imagelayer>
                <layer width='6' height='4' parallaxx='0.5'>%s</layer>
                <group offsetx='-5' offsety='9' opacity='0.5'><layer width='6' height='4'>%s</layer></group>
                <layer width='6' height='4' visible='0' offsetx='20'>%s</layer>
                <objectgroup><object id='1' gid='2' x='16' y='24' width='16' height='16'/></objectgroup>
                </map>""".formatted(
                        attributes,
                        data(random, flags, infinite),
                        data(random, flags, infinite),
                        data(random, flags, infinite)));

        assertThat(differingShare(map)).isZero();
    }

    private static String data(Random random, int flags, boolean infinite) {
        String cells = IntStream.range(0, 24)
                .mapToObj(i ->
                        i % 5 == 0 ? "0" : Integer.toUnsignedString(1 + random.nextInt(4) | (random.nextInt() & flags)))
                .collect(Collectors.joining(","));
        return "<data encoding='csv'>"
                + (infinite ? "<chunk x='-3' y='14' width='6' height='4'>" + cells + "</chunk>" : cells) + "</data>";
    }

    @TestFactory
    Stream<DynamicTest> realMapsDifferOnlyAroundTheirObjects() throws IOException {
        String levels = System.getProperty("espalier.levels", "");
        assumeTrue(!levels.isEmpty(), "skipped: -Despalier.levels names no folder of Tiled and LDtk maps");
        try (Stream<Path> files = Files.walk(Path.of(levels))) {
            List<Path> maps =
                    files.filter(it -> it.toString().matches(".*\\.tm[xj]")).toList();
            assertThat(maps).isNotEmpty();
            return maps.stream()
                    .map(map -> DynamicTest.dynamicTest(map.getFileName().toString(), () -> {
                        String text = Files.readString(map);
                        // Its version 1.8 does not load templates, and draws small boxes in their place.
                        double allowed = text.contains(" template=") ? 0.02 : text.contains("<object ") ? 0.002 : 0;
                        assertThat(differingShare(map)).isLessThanOrEqualTo(allowed);
                    }));
        }
    }

    private double differingShare(Path map) throws IOException, InterruptedException {
        File tiled = folder.resolve("theirs.png").toFile();
        File ours = folder.resolve("ours.png").toFile();
        ProcessBuilder rasterizer =
                new ProcessBuilder("tmxrasterizer", "--no-smoothing", map.toString(), tiled.toString());
        rasterizer.environment().put("QT_QPA_PLATFORM", "offscreen");
        Run.of(rasterizer, folder).succeeds();
        espalier("render", map, "-o", ours).succeeds();

        BufferedImage expected = ImageIO.read(tiled);
        BufferedImage found = ImageIO.read(ours);
        int width = expected.getWidth();
        assertThat(List.of(found.getWidth(), found.getHeight())).containsExactly(width, expected.getHeight());
        long differing = 0;
        int[] one = new int[4 * width];
        int[] other = new int[4 * width];
        for (int y = 0; y < expected.getHeight(); y++) {
            expected.getRaster().getPixels(0, y, width, 1, one);
            found.getRaster().getPixels(0, y, width, 1, other);
            for (int at = 0; at < one.length; at += 4) {
                int most = 255 * Math.abs(one[at + 3] - other[at + 3]);
                for (int i = at; i < at + 3; i++) {
                    most = Math.max(most, Math.abs(one[i] * one[at + 3] - other[i] * other[at + 3]));
                }
                differing += most > 255 * ROUNDING ? 1 : 0;
            }
        }
        return (double) differing / width / expected.getHeight();
    }
}
