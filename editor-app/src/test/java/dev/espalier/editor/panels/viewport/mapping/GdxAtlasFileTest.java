package dev.espalier.editor.panels.viewport.mapping;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.gdx.files.FileHandle;
import com.badlogic.gdx.graphics.g2d.TextureAtlas;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GdxAtlasFileTest {
    private static final String OLD = """

            one.png
            size: 64,64
            format: RGBA8888
            filter: Nearest,Nearest
            repeat: none
            hero/walk
              rotate: true
              xy: 2, 4
              size: 10, 12
              orig: 16, 16
              offset: 3, 1
              index: 1
            hero/walk
              rotate: false
              xy: 20, 4
              size: 16, 16
              split: 1, 1, 1, 1
              orig: 16, 16
              offset: 0, 0
              index: 2
            """;

    private static final String NEW = """
            one.png
            size:64,64
            épée
            bounds:1,2,3,4

            second page.png
            pma:true
            door
            rotate:90
            offsets:1,2,30,40
            bounds:5,6,7,8
            """;

    @Test
    void bothSpellingsAreReadAsLibGdxReadsThem(@TempDir Path folder) throws IOException {
        for (String text : List.of(OLD, NEW)) {
            FileHandle file = new FileHandle(Files.writeString(folder.resolve("a.atlas"), text.replace('é', 'e'))
                    .toFile());
            List<GdxAtlasFile.Region> expected = new ArrayList<>();
            new TextureAtlas.TextureAtlasData(file, file.parent(), false)
                    .getRegions()
                    .forEach(it -> expected.add(new GdxAtlasFile.Region(
                            it.name,
                            it.index,
                            it.page.textureFile.name(),
                            it.left,
                            it.top,
                            it.width,
                            it.height,
                            it.degrees,
                            (int) it.offsetX,
                            (int) it.offsetY,
                            it.originalWidth,
                            it.originalHeight,
                            it.page.pma,
                            it.findValue("split") == null
                                    ? List.of()
                                    : Arrays.stream(it.findValue("split"))
                                            .boxed()
                                            .toList())));

            assertThat(parse("\uFEFF" + text.replace('é', 'e').replace("\n", "\r\n"))
                            .regions())
                    .hasSize(2)
                    .containsExactlyElementsOf(expected);
        }
    }

    @Test
    void aRegionIsFoundByNameByFrameOrInAnotherCase() throws IOException {
        assertThat(parse(OLD).find("hero/walk").map(GdxAtlasFile.Region::x)).contains(2);
        assertThat(parse(OLD).find("hero/walk_2").map(GdxAtlasFile.Region::x)).contains(20);
        assertThat(parse(NEW).find("ÉPÉE").map(GdxAtlasFile.Region::x)).contains(1);
        assertThat(parse(NEW).find("window")).isEmpty();
    }

    @Test
    void framesAreFoundAsLibGdxFindsThem() throws IOException {
        GdxAtlasFile atlas = parse("""
                page.png
                run
                bounds:0,0,1,1
                run
                index:2
                bounds:2,0,1,1
                run
                index:1
                bounds:1,0,1,1
                """);

        assertThat(List.of("run", "run_01", "run_002", "RUN_2"))
                .map(name -> atlas.find(name).orElseThrow().x())
                .containsExactly(1, 1, 2, 2);
        assertThat(atlas.find("run_3")).isEmpty();
    }

    @Test
    void accentsSurviveEveryUsualEncoding() throws IOException {
        for (String charset : List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252")) {
            assertThat(GdxAtlasFile.parse(NEW.getBytes(charset))).as(charset).isEqualTo(parse(NEW));
        }
    }

    @Test
    void aBrokenRegionIsNamedWithItsLine() {
        assertThatThrownBy(() -> parse(NEW.replace("5,6,7,8", "5,6,seven")))
                .hasMessage("line 8: the region door has no bounds of 4 whole numbers");
    }

    private static GdxAtlasFile parse(String text) throws IOException {
        return GdxAtlasFile.parse(text.getBytes(StandardCharsets.UTF_8));
    }
}
