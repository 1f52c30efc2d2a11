package dev.espalier.ecs.internal.inspect.rewind;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A recording's pictures, from a stand-in for the agent that draws whatever the test says. */
class RecordedPicturesTest {
    private final World world = new World();
    private final RecordedWorldFixture game = new RecordedWorldFixture(world);
    private LongFunction<byte[]> window = tick -> png((int) tick, 0);

    @BeforeEach
    @SuppressWarnings("unchecked")
    void connect() {
        world.create();
        game.service.game().connect(message -> {
            if (message.get("receiver") instanceof Consumer<?> receiver) {
                ((Consumer<byte[]>) receiver).accept(window.apply(world.tickCount()));
            }
            return Map.of();
        });
    }

    /** One pixel of a colour, and some bytes after the image's end. */
    private static byte[] png(int color, int padding) {
        BufferedImage image = new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB);
        image.setRGB(0, 0, color);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, "png", out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Arrays.copyOf(out.toByteArray(), out.size() + padding);
    }

    private static int colorOf(RecordedPicture picture) {
        try {
            return ImageIO.read(new ByteArrayInputStream(picture.png())).getRGB(0, 0) & 0xffffff;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static List<String> outline(Recording recording) {
        return recording.pictures().stream()
                .map(it -> it.first() + "-" + it.last() + ":" + colorOf(it))
                .toList();
    }

    private void tick(int times) {
        for (int i = 0; i < times; i++) {
            world.tick();
        }
    }

    @Test
    void eachTickHasItsPictureAndAStillOneIsKeptOnce() {
        window = tick -> png((int) Math.min(tick, 2), 0);
        game.start("{}");
        tick(5);

        assertThat(outline(game.recording())).containsExactly("0-0:0", "1-1:1", "2-5:2");
        assertThat(game.call("rewind.picture", "{'tick': 4}").toString()).isEqualTo("{\"first\": 2, \"last\": 5}");
        byte[] plain =
                game.finish(game.submit("rewind.save", "{'pictures': false}")).data();
        assertThat(RecordingFile.info(RecordingFile.read(plain, "plain")).version())
                .isEqualTo(1);
    }

    @Test
    void picturesStayWithinTheLimitAndThinOutWithAge() {
        window = tick -> png((int) tick, 10_000);
        game.start("{'megabytes': 1}");
        for (int round = 0; round < 10; round++) {
            tick(100);
            assertThat(game.state().get("bytes").asLong()).isLessThanOrEqualTo(1 << 20);
        }

        Recording recording = game.recording();
        assertThat(game.state().get("bytes").asLong()).isGreaterThan(1_000_000);
        assertThat(recording.size()).as("no tick has made way for a picture").isEqualTo(1001);
        assertThat(recording.pictures()).allMatch(picture -> colorOf(picture) == picture.first());
        for (long tick = 0; tick <= 1000; tick++) {
            assertThat(recording.pictureNear(tick).orElseThrow().distanceTo(tick))
                    .as("tick %d", tick)
                    .isLessThanOrEqualTo((1000 - tick) / 10);
        }
    }

    @Test
    void aFutureThatIsDiscardedTakesItsPicturesWithIt() {
        window = tick -> png(7, 0);
        game.start("{}");
        tick(5);
        game.call("rewind.restore", "{'tick': 2}");
        window = tick -> png(9, 0);
        tick(1);

        assertThat(outline(game.recording())).containsExactly("0-2:7", "3-3:9");
    }

    @Test
    void versionThreeHoldsPicturesAndIsWrittenAgainByteForByte() throws IOException {
        try (InputStream in = RecordedPicturesTest.class.getResourceAsStream("version-3.rewind")) {
            byte[] golden = in.readAllBytes();
            Recording recording = RecordingFile.read(golden, "old.rewind");

            RecordingFile.validate(recording, "old.rewind");
            assertThat(outline(recording)).containsExactly("0-0:0", "1-1:1", "2-5:2");
            assertThat(RecordingFile.write(recording)).isEqualTo(golden);
        }
    }

    @Test
    void aPictureThatIsNoImageOrClaimsAHugeSizeIsRefused() {
        game.start("{}");
        byte[] huge = png(0, 0);
        ByteBuffer.wrap(huge).putInt(16, 50_000).putInt(20, 50_000);

        for (byte[] bad : List.of(huge, new byte[40], new byte[0])) {
            byte[] file = RecordingFile.write(game.recording().withPictures(List.of(new RecordedPicture(0, 0, bad))));
            assertThatThrownBy(() -> RecordingFile.read(file, "bug.rewind"))
                    .hasMessageStartingWith("bug.rewind: ")
                    .hasMessageContaining("not a PNG image of a sensible size");
        }
    }
}
