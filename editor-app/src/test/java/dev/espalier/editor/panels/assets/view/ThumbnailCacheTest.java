package dev.espalier.editor.panels.assets.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.document.project.FileStamp;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.testing.Fx;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.paint.Color;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ThumbnailCacheTest {
    @TempDir
    Path folder;

    private final ThumbnailCache cache = new ThumbnailCache(List::of, () -> {});

    private AssetFile scene(String components) throws IOException {
        String text = "{'format': 'espalier.scene', 'version': 1, 'entities': [{'id': 'a', 'components': {" + components
                + "}}]}";
        Path file = Files.writeString(folder.resolve("a.scene.json"), text.replace('\'', '"'));
        return new AssetFile(FileStamp.of(file), AssetFile.Kind.SCENE);
    }

    private void writeImage(int side, int rgb) throws IOException {
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_INT_RGB);
        for (int i = 0; i < side * side; i++) {
            image.setRGB(i % side, i / side, rgb);
        }
        ImageIO.write(image, "png", folder.resolve("a.png").toFile());
    }

    private void awaitMiddle(AssetFile asset, Color color) {
        Fx.eventually(() -> assertThat(cache.of(asset)
                        .map(it -> it.getPixelReader().getColor((int) it.getWidth() / 2, (int) it.getHeight() / 2)))
                .contains(color));
    }

    @Test
    void aShapeWithNoFillIsHollowAsInTheViewport() throws IOException {
        awaitMiddle(scene("'Shape': {'fill': ''}"), Color.TRANSPARENT);
    }

    @Test
    void aThumbnailFollowsTheImageThatItsSceneShows() throws IOException {
        writeImage(4, 0xff0000);
        AssetFile asset = scene("'Sprite': {'image': 'a.png'}");
        Fx.run(() -> cache.watching.setRunning(true));
        awaitMiddle(asset, Color.RED);

        writeImage(8, 0x0000ff);

        awaitMiddle(asset, Color.BLUE);
        Fx.run(cache.watching::close);
    }
}
