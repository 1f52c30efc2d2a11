package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.ecs.internal.level.assets.LocalFileReader;
import dev.espalier.editor.scene.importing.ImageSize;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.reflect.value.Value;
import java.io.File;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the parts of one export share: the scene, the map that it came from if any, and the notes so far. */
final class TiledExportContext {
    final ExportedScene scene;
    final @Nullable TiledOriginal original;

    /** The map that the scene was opened from, also where none of its text is kept. */
    final @Nullable TiledOriginal source;

    final TiledProjectTypes types;
    final Path target;
    final boolean yUp;
    final TiledIdTable ids;

    final Set<TiledSaveNote> notes = new LinkedHashSet<>();

    /** The original map as it was imported. */
    private final @Nullable ExportedScene imported;

    private final TiledTemplateCache templates;
    private final ImportNode absent;
    private final AssetUriResolver links;
    private final Map<String, Optional<ImageSize>> sizes = new HashMap<>();

    /** {@code imported} is null for an export. */
    TiledExportContext(
            ExportedScene scene,
            @Nullable TiledOriginal source,
            @Nullable ExportedScene imported,
            Path target,
            boolean yUp,
            Map<String, Integer> numbered) {
        this.scene = scene;
        this.source = source;
        original = imported == null ? null : source;
        types = source != null ? source.types : TiledProjectTypes.around(target);
        this.imported = imported;
        this.target = target;
        this.yUp = yUp;
        absent = ImportNode.root(target, Value.ofNull());
        links = new AssetUriResolver(target.toUri().toString());
        templates = original != null ? original.templates : new TiledTemplateCache();
        ids = new TiledIdTable(scene, original, numbered);
    }

    ImportNode absent() {
        return absent;
    }

    /** The original map's element for an entity; absent if it is new. */
    ImportNode origin(ExportedEntity entity) {
        if (original == null) {
            return absent;
        }
        return entity.equals(scene.root) ? original.map : original.elements.getOrDefault(entity.id, absent);
    }

    /** The entity as it was imported; null if it is new. */
    @Nullable
    ExportedEntity before(ExportedEntity entity) {
        return imported == null ? null : imported.all.get(entity.id);
    }

    /** Whether it is still under the parent that it had in the original. */
    boolean stayed(ExportedEntity entity) {
        ExportedEntity before = before(entity);
        return before != null
                && before.parent != null
                && entity.parent != null
                && before.parent.id.equals(entity.parent.id);
    }

    /** Whether an entity that the original has now has another value of a component. */
    boolean changed(ExportedEntity entity, String component) {
        ExportedEntity before = before(entity);
        return before != null
                && !before.get(component).value().equals(entity.get(component).value());
    }

    /** Whether its pictures are drawn mirrored, to be upright where y points up. Those of an imported map are already. */
    boolean isUpsideDown(ExportedEntity entity) {
        for (ExportedEntity at = entity; yUp && at != null; at = at.parent) {
            if (at.isImportedMap()) {
                return !(at.place.determinant() < 0 && at.place.yy() < 0);
            }
        }
        return yUp;
    }

    String uri(ExportedEntity holder, @Nullable String path) {
        return links.resolve(holder.source, Objects.toString(path, ""));
    }

    /** A template as it was when the map was opened, or else as it is on disk. */
    ImportNode template(String uri) {
        return templates
                .resolve(ImportNode.root(
                        target,
                        Value.struct().put("template", link(uri, target)).build()))
                .template();
    }

    /** A URI as a link in a file. One that is not a local file stays as it is. */
    static String link(String uri, Path holder) {
        Optional<Path> file = uri.startsWith("file:") ? LocalFileReader.placeOf(uri) : Optional.empty();
        return file.map(it -> link(it, holder)).orElse(uri);
    }

    static String link(Path file, Path holder) {
        Path folder = holder.resolveSibling("");
        Path link = Objects.equals(file.getRoot(), folder.getRoot()) ? folder.relativize(file) : file;
        return link.toString().replace(File.separatorChar, '/');
    }

    Optional<ImageSize> imageSize(String uri) {
        return sizes.computeIfAbsent(
                uri,
                unread -> ImportNode.root(target, Value.of(link(uri, target))).imageSize());
    }

    void lost(@Nullable ExportedEntity entity, String message) {
        add(entity, message, true);
    }

    void note(@Nullable ExportedEntity entity, String message) {
        add(entity, message, false);
    }

    private void add(@Nullable ExportedEntity entity, String message, boolean lost) {
        String label = entity == null ? "The map" : entity.name.isEmpty() ? entity.id : entity.name;
        notes.add(new TiledSaveNote(entity == null ? "" : entity.id, label, message, lost));
    }

    /** Formats ARGB as Tiled does: {@code #rrggbb} or {@code #aarrggbb}. */
    static String color(int argb) {
        return argb >>> 24 == 0xff
                ? String.format(Locale.ROOT, "#%06x", argb & 0xffffff)
                : String.format(Locale.ROOT, "#%08x", argb);
    }
}
