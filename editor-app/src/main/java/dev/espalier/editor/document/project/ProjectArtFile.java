package dev.espalier.editor.document.project;

import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedAnimation;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedRegion;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** The list of a game's art that a project keeps, so that a scene can be given art while no game runs. It blocks. */
public final class ProjectArtFile {
    private static final String FORMAT = "espalier.art";
    private static final int VERSION = 1;

    private record StoredTexture(String name, int width, int height) {}

    private record StoredRegion(String name, String caption, TexelBox box, boolean turned) {}

    private record Stored(
            String format,
            int version,
            List<StoredTexture> textures,
            List<StoredRegion> regions,
            List<ListedAnimation> animations) {}

    private ProjectArtFile() {}

    /** Leaves out the numbers that hold for one run only, and sorts the rest, so that an export makes a small diff. */
    public static void write(Project project, ArtListing art) throws IOException {
        Stored stored = new Stored(
                FORMAT,
                VERSION,
                art.textures().stream()
                        .filter(it -> !it.name().isEmpty())
                        .map(it -> new StoredTexture(it.name(), it.width(), it.height()))
                        .distinct()
                        .sorted(Comparator.comparing(StoredTexture::name))
                        .toList(),
                art.regions().stream()
                        .map(it -> new StoredRegion(it.name(), it.caption(), it.box(), it.turned()))
                        .sorted(Comparator.comparing(StoredRegion::name).thenComparing(StoredRegion::caption))
                        .toList(),
                art.animations().stream()
                        .sorted(Comparator.comparing(ListedAnimation::caption))
                        .toList());
        JsonFiles.write(
                ProjectWriteGuard.inside(project.folder(), project.artFile()),
                new Registry().type(Stored.class).toValue(stored));
    }

    /** Empty if the project has no such file. */
    public static ArtListing read(Project project) throws IOException {
        Path file = project.artFile();
        if (!Files.exists(file)) {
            return new ArtListing(List.of(), List.of(), List.of());
        }
        try {
            Value.Struct value = JsonFiles.read(file).asStruct();
            if (!value.get("format").equals(Value.of(FORMAT))
                    || value.get("version").asInt() > VERSION) {
                throw new IOException(file + " is not an " + FORMAT + " file of version " + VERSION);
            }
            Stored stored = new Registry().type(Stored.class).fromValue(value, null);
            return new ArtListing(
                    stored.textures.stream()
                            .map(it -> new GameTexture(0, 0, it.name, it.width, it.height, 0, "", "", "", "", ""))
                            .toList(),
                    stored.regions.stream()
                            .map(it -> new ListedRegion(it.name, it.caption, 0, it.box, it.turned))
                            .toList(),
                    stored.animations);
        } catch (ValueException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
    }
}
