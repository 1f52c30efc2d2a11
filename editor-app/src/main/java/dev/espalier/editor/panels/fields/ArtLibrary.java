package dev.espalier.editor.panels.fields;

import dev.espalier.ecs.internal.inspect.protocol.ArtMessages.ArtList;
import dev.espalier.ecs.internal.inspect.protocol.GameMessages;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectArtFile;
import dev.espalier.editor.document.session.TextureImageCache;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.viewport.render.ImageFileDecoder;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedAnimation;
import dev.espalier.reflect.internal.mapping.library.art.ArtListing.ListedRegion;
import dev.espalier.reflect.internal.mapping.library.art.GameArt;
import dev.espalier.reflect.internal.mapping.library.art.GameTexture;
import dev.espalier.reflect.internal.mapping.library.art.TexelBox;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.value.ObservableValue;
import javafx.scene.image.Image;
import javafx.scene.image.PixelFormat;
import org.jspecify.annotations.Nullable;

/**
 * The named art of a running game, or in a file the art that its project lists, with thumbnails. It is listed when first
 * needed. Use it on the UI thread.
 */
public final class ArtLibrary {
    private static final int THUMBNAIL_SIDE = 128;
    private static final int MAX_THUMBNAILS = 500;

    /** The game is searched for each listing, so names that it lacks may cause one only this often. */
    private static final long RELIST_NANOS = 3_000_000_000L;

    private static final ArtListing EMPTY = new ArtListing(List.of(), List.of(), List.of());

    /** A picture to show small. It is turned if its region was packed on its side. */
    public record Thumbnail(Image image, boolean turned) {}

    private final WorldSession session;
    private final TextureImageCache pixels;
    private final ReadOnlyIntegerWrapper changes = new ReadOnlyIntegerWrapper();
    private final Map<String, GameTexture> textures = new HashMap<>();
    private final Map<String, ListedRegion> regions = new HashMap<>();
    private final Map<String, String> namesByCaption = new HashMap<>();
    private final Map<String, Optional<TextureImageCache.Loaded>> files = new HashMap<>();
    private final Set<String> missed = new HashSet<>();
    private final Map<String, Thumbnail> thumbnails = new HashMap<>();
    private @Nullable CompletableFuture<ArtListing> listing;
    private long listedAt;

    public ArtLibrary(WorldSession session) {
        this.session = session;
        pixels = session.textures();
        pixels.arrivals().subscribe((before, now) -> changed());
        session.source().subscribe((before, now) -> {
            if (session.past().getValue().isEmpty()) {
                clear();
            }
        });
    }

    /** Whether there is a game to ask, or a project that may list a game's art. */
    public boolean isAvailable() {
        return isLive() || session.project().getValue().isPresent();
    }

    private boolean isLive() {
        return session.info().getValue().capabilities().contains(GameMessages.PICTURE);
    }

    /** Changes whenever more is known. */
    public ObservableValue<Number> changes() {
        return changes.getReadOnlyProperty();
    }

    private void changed() {
        changes.set(changes.get() + 1);
    }

    /** Asks the game what it has loaded now. */
    public CompletableFuture<ArtListing> list() {
        if (listing == null || listing.isDone()) {
            listedAt = System.nanoTime();
            Optional<Project> project = session.project().getValue();
            CompletableFuture<ArtListing> asked = isLive() || project.isEmpty()
                    ? session.call(new ArtList())
                    : UserFeedback.quietly(progress -> ProjectArtFile.read(project.get()));
            listing = asked.thenApply(found -> {
                        index(found);
                        changed();
                        return found;
                    })
                    .whenComplete((found, failure) -> {
                        // A game that is held lists nothing, which does not mean that it lacks those names.
                        if (failure != null) {
                            missed.clear();
                        }
                    });
        }
        return listing.copy();
    }

    private void index(ArtListing found) {
        textures.clear();
        regions.clear();
        namesByCaption.clear();
        thumbnails.clear();
        files.clear();
        found.textures().forEach(texture -> textures.putIfAbsent(texture.name(), texture));
        textures.remove("");
        for (ListedAnimation animation : found.animations()) {
            namesByCaption.putIfAbsent(animation.caption(), animation.frames().get(0));
        }
        for (ListedRegion region : found.regions()) {
            regions.put(region.name(), region);
            namesByCaption.putIfAbsent(region.caption(), region.name());
            namesByCaption.putIfAbsent(GameArt.withoutIndex(region.caption()), region.name());
        }
    }

    /** Forgets the art of an earlier run of the game. */
    private void clear() {
        index(EMPTY);
        missed.clear();
        listing = null;
    }

    /** The name of the art that a game means by this text, if it looks its art up by name. */
    public @Nullable String namedBy(String text) {
        if (listing == null) {
            var unused = list();
        }
        return namesByCaption.get(text);
    }

    /** What a programmer calls the art of this name: its name in the atlas, or the field that holds it. */
    public String captionOf(String name) {
        ListedRegion region = regions.get(name);
        return region == null ? name : region.caption();
    }

    /** Null until the pixels have arrived, and for art that the game does not have. */
    public @Nullable Thumbnail thumbnail(String name) {
        ListedRegion region = regions.get(name);
        int mark = textures.containsKey(name) ? -1 : name.lastIndexOf(GameArt.REGION_MARK);
        GameTexture texture = textures.get(mark < 0 ? name : name.substring(0, mark));
        TexelBox box = region != null
                ? region.box()
                : mark >= 0
                        ? TexelBox.parse(name.substring(mark + 1))
                        : texture == null ? null : new TexelBox(0, 0, texture.width(), texture.height());
        if (texture == null || box == null) {
            if ((listing == null || System.nanoTime() - listedAt > RELIST_NANOS) && missed.add(name)) {
                var unused = list();
            }
            return null;
        }
        TextureImageCache.Loaded loaded = isLive() ? pixels.get(texture.id(), texture.revision()) : fromFile(texture);
        if (loaded == null || box.width() == 0 || box.height() == 0) {
            return null;
        }
        if (thumbnails.size() > MAX_THUMBNAILS) {
            thumbnails.clear();
        }
        return thumbnails.computeIfAbsent(
                loaded.texture().revision() + " " + name,
                first -> new Thumbnail(loaded.cut(box, THUMBNAIL_SIDE), region != null && region.turned()));
    }

    /** A texture's file in the asset folder. Null until it is read, and if it cannot be. */
    private TextureImageCache.@Nullable Loaded fromFile(GameTexture texture) {
        if (files.putIfAbsent(texture.name(), Optional.empty()) == null) {
            Optional<Project> project = session.project().getValue();
            var unused = UserFeedback.quietly(progress -> read(project.orElseThrow(), texture.name()))
                    .thenAccept(loaded -> {
                        files.put(texture.name(), Optional.of(loaded));
                        changed();
                    });
        }
        return files.getOrDefault(texture.name(), Optional.empty()).orElse(null);
    }

    private static TextureImageCache.Loaded read(Project project, String name) throws IOException {
        Image image =
                ImageFileDecoder.read(project.assets().resolve(name).toUri().toString());
        int width = (int) image.getWidth();
        int height = (int) image.getHeight();
        int[] argb = new int[width * height];
        image.getPixelReader().getPixels(0, 0, width, height, PixelFormat.getIntArgbInstance(), argb, 0, width);
        return new TextureImageCache.Loaded(new GameTexture(0, 0, name, width, height, 0, "", "", "", "", ""), argb);
    }
}
