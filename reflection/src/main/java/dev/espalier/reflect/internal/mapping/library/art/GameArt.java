package dev.espalier.reflect.internal.mapping.library.art;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Knows the art of one copy of libGDX by name, and keeps none of it alive. A texture goes by its file, and a region by
 * {@code file#name} or, if it was cut by hand, by {@code file#x,y,width,height}. The game is searched when an unknown
 * texture or name turns up, so use this on the game's thread.
 */
public final class GameArt {
    /** Separates the names of a texture and of its region. */
    public static final char REGION_MARK = '#';

    /** After this many, searches for new textures may take only a small share of the game's time. */
    private static final int FREE_SCANS = 16;

    private static final int PAUSE_PER_SCAN = 200;

    private static final ClassValue<GameArt> BY_TEXTURE_CLASS = new ClassValue<>() {
        @Override
        protected GameArt computeValue(Class<?> texture) {
            return new GameArt(texture);
        }
    };

    private static final ClassValue<GameArt> BY_ANY_CLASS = new ClassValue<>() {
        @Override
        protected GameArt computeValue(Class<?> type) {
            return BY_TEXTURE_CLASS.get(ArtKind.TEXTURE.classBeside(type));
        }
    };

    private static final Set<Class<?>> NAMED_ROOTS =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private static volatile Supplier<List<Class<?>>> gameClasses = List::of;

    private final Class<?> textureClass;
    private final Map<Object, TextureArt> textures = new WeakHashMap<>();
    private final Map<String, List<WeakReference<Object>>> texturesByName = new HashMap<>();

    /** Of animations, nine-patches and drawables, by identity hash, since a subclass may define its own equality. */
    private final Map<Integer, List<Placed>> places = new LinkedHashMap<>();

    private final Map<String, List<Placed>> byPlace = new HashMap<>();
    private final Map<String, WeakReference<Object>> metInEntities = new HashMap<>();

    private record Placed(WeakReference<Object> object, ArtPlace place) {}

    private int scans;
    private long pausedUntil;

    private GameArt(Class<?> textureClass) {
        this.textureClass = textureClass;
    }

    /** The art of the copy of libGDX that a class uses. */
    public static GameArt beside(Class<?> type) {
        return BY_ANY_CLASS.get(type);
    }

    /** Lets searches start from the static fields of the game's initialised classes, which only an agent can list. */
    public static void searchFrom(Supplier<List<Class<?>>> classes) {
        gameClasses = classes;
    }

    /** Adds a class whose static fields are searched, for a game with no agent. A search initialises it. */
    public static void alsoSearch(Class<?> holder) {
        NAMED_ROOTS.add(holder);
    }

    static List<Class<?>> gameClasses() {
        return Stream.concat(
                        gameClasses.get().stream(),
                        Stream.of(NAMED_ROOTS.toArray(Class<?>[]::new)).sorted(Comparator.comparing(Class::getName)))
                .distinct()
                .toList();
    }

    /** What a programmer calls the region around a texel, such as {@code hero[2]}. Null if there is none. */
    public static @Nullable String regionAt(Object texture, int x, int y) {
        GameArt art = beside(texture.getClass());
        synchronized (art) {
            TextureArt.Region region = art.artOf(texture).at(x, y);
            return region == null ? null : region.caption();
        }
    }

    /** What a programmer calls any kind of art, such as {@code hero[2]}, {@code bobJump} or {@code sky.png}. */
    public static @Nullable String captionOf(@Nullable Object art) {
        if (art != null && ArtKind.of(art.getClass()) == ArtKind.MAP_OBJECT) {
            return (String) GdxFields.find(art, "name");
        }
        RegionArea area = art != null && ArtKind.of(art.getClass()) == ArtKind.FONT ? null : RegionArea.of(art);
        return art == null || area == null
                ? null
                : beside(area.texture().getClass()).caption(art, area);
    }

    /** A caption or a name without the numbers of a frame, such as {@code walk} for {@code walk[2]}. */
    public static String withoutIndex(String caption) {
        int end = caption.length();
        while (end > 0 && caption.charAt(end - 1) == ']' && caption.lastIndexOf('[', end - 1) > 0) {
            end = caption.lastIndexOf('[', end - 1);
        }
        return caption.substring(0, end);
    }

    private synchronized @Nullable String caption(Object art, RegionArea area) {
        TextureArt sheet = artOf(area.texture());
        TextureArt.Region region = sheet.match(TextureArt.namedPartOf(art), area);
        String atlasName = region != null ? region.atlasName() : TextureArt.atlasNameOf(TextureArt.namedPartOf(art));
        ArtPlace place = art == area.texture() ? null : placeOf(art);
        if (atlasName != null || place != null || region != null) {
            return atlasName != null
                    ? atlasName
                    : (place != null ? place : Objects.requireNonNull(region).place()).caption();
        }
        return sheet.name == null
                ? null
                : sheet.name.substring(
                        (sheet.file == null ? sheet.name.indexOf('.') : sheet.name.lastIndexOf('/')) + 1);
    }

    /** A texture's name, if that is known without a search. */
    synchronized @Nullable String knownName(Object texture) {
        TextureArt known = textures.get(texture);
        return known != null ? known.name : TextureCatalog.fileOf(texture);
    }

    synchronized TextureArt artOf(Object texture) {
        if (!textures.containsKey(texture) && mayScan()) {
            scan(false);
        }
        return note(texture);
    }

    private boolean mayScan() {
        return scans < FREE_SCANS || System.nanoTime() - pausedUntil > 0;
    }

    private TextureArt note(Object texture) {
        TextureArt art = textures.get(texture);
        if (art == null) {
            art = new TextureArt(texture);
            textures.put(texture, art);
            index(texture, art);
        }
        return art;
    }

    private void index(Object texture, TextureArt art) {
        if (art.name != null) {
            List<WeakReference<Object>> alike = texturesByName.computeIfAbsent(art.name, first -> new ArrayList<>(1));
            alike.add(new WeakReference<>(texture));
        }
    }

    /** Where the game keeps a shared animation, nine-patch or drawable. */
    synchronized @Nullable ArtPlace placeOf(Object art) {
        for (Placed each : places.getOrDefault(System.identityHashCode(art), List.of())) {
            if (each.object().refersTo(art)) {
                return each.place();
            }
        }
        return null;
    }

    /** The shared objects in a place, or in every place. A map's object has its name for a place. */
    synchronized List<Object> keptAt(@Nullable String place) {
        Stream<Placed> found = place == null
                ? places.values().stream().flatMap(List::stream)
                : byPlace.getOrDefault(place, List.of()).stream();
        return found.<Object>mapMulti(
                        (each, into) -> Optional.ofNullable(each.object().get()).ifPresent(into))
                .toList();
    }

    synchronized List<String> textureNames() {
        return texturesByName.keySet().stream()
                .filter(name -> !texturesNamed(name).isEmpty())
                .toList();
    }

    /** Where the name of a region's texture ends, or -1 for the name of a texture. A path may have the mark too. */
    synchronized int markIn(String name) {
        int first = name.indexOf(REGION_MARK);
        for (int at = first; at >= 0; at = name.indexOf(REGION_MARK, at + 1)) {
            if (texturesByName.containsKey(name.substring(0, at))) {
                return at;
            }
        }
        return texturesByName.containsKey(name) ? -1 : first;
    }

    /** The regions that a name stands for. When an atlas is packed anew, a region may move to another of its pages. */
    synchronized List<Object> regionsNamed(String file, String key) {
        List<Object> found = regionsOn(file, key);
        if (found.isEmpty() && TexelBox.parse(key) == null) {
            List<List<Object>> elsewhere = texturesByName.keySet().stream()
                    .filter(page -> isOnePack(file, page))
                    .map(page -> regionsOn(page, key))
                    .filter(regions -> !regions.isEmpty())
                    .toList();
            return elsewhere.size() == 1 ? elsewhere.get(0) : found;
        }
        return found;
    }

    private boolean isOnePack(String file, String other) {
        return texturesNamed(file).stream()
                .map(texture -> note(texture).atlas)
                .anyMatch(atlas ->
                        atlas != 0 && texturesNamed(other).stream().anyMatch(page -> note(page).atlas == atlas));
    }

    private List<Object> regionsOn(String file, String key) {
        List<Object> found = new ArrayList<>(1);
        for (Object texture : texturesNamed(file)) {
            TextureArt sheet = note(texture);
            for (TextureArt.Region each : sheet.withKey(key)) {
                Object region = each.object().get();
                RegionArea area = RegionArea.of(region);
                // The game may have moved it since the search.
                if (area != null
                        && area.texture() == texture
                        && sheet.boxOf(area).equals(each.box())) {
                    found.add(region);
                }
            }
        }
        return found;
    }

    /** Whether some art shows the texels that a name stands for. They may have several names. */
    synchronized boolean shows(Object art, RegionArea area, String name) {
        String own = nameOf(art, area);
        int mark = markIn(name);
        if (own == null || own.equals(name) || mark < 0 || !own.startsWith(name.substring(0, mark + 1))) {
            return name.equals(own);
        }
        TextureArt sheet = note(area.texture());
        TexelBox box = sheet.boxOf(area);
        String key = name.substring(mark + 1);
        return box.equals(TexelBox.parse(key))
                || sheet.withKey(key).stream().anyMatch(each -> each.box().equals(box));
    }

    /** The loaded textures of a name. A game may load one file twice. */
    synchronized List<Object> texturesNamed(String name) {
        List<Object> loaded = new ArrayList<>(1);
        for (WeakReference<Object> each : texturesByName.getOrDefault(name, List.of())) {
            Object texture = each.get();
            if (texture != null && TextureCatalog.isLoaded(texture)) {
                loaded.add(texture);
            }
        }
        return loaded;
    }

    /** Gives what a look-up finds, after a new search of the game if the last one did not find it. */
    synchronized <T> @Nullable T findOrSearch(Supplier<@Nullable T> lookUp) {
        T found = lookUp.get();
        if (found == null) {
            scan(true);
            found = lookUp.get();
        }
        return found;
    }

    /** As {@link #findOrSearch}, for a caller that can do without, so that a search is left out if they are many. */
    synchronized <T> @Nullable T findIfCheap(Supplier<@Nullable T> lookUp) {
        if (lookUp.get() == null && mayScan()) {
            scan(false);
        }
        return lookUp.get();
    }

    /** An atlas's region that has been met only in an entity, as when the game has let go of the atlas. */
    synchronized @Nullable Object metInEntity(String name) {
        WeakReference<Object> met = metInEntities.get(name);
        Object region = met == null ? null : met.get();
        RegionArea area = RegionArea.of(region);
        return region != null
                        && area != null
                        && TextureCatalog.isLoaded(area.texture())
                        && name.equals(nameOf(region, area))
                ? region
                : null;
    }

    synchronized void searchEntities() {
        for (ArtScan.Found found : ArtScan.from(roots(), textureClass, true)) {
            RegionArea area = TextureArt.atlasNameOf(found.object()) == null ? null : RegionArea.of(found.object());
            if (area != null) {
                var unused = nameOf(found.object(), area);
            }
        }
    }

    private List<Class<?>> roots() {
        List<Class<?>> roots = new ArrayList<>(gameClasses());
        // The application leads to the game's screens.
        roots.add(GdxFields.load(textureClass, "Gdx"));
        return roots;
    }

    private void scan(boolean asked) {
        long start = System.nanoTime();
        List<ArtScan.Found> all = ArtScan.from(roots(), textureClass, false);
        List<Object> earlier = List.copyOf(textures.keySet());
        textures.clear();
        texturesByName.clear();
        places.clear();
        byPlace.clear();
        metInEntities.values().removeIf(met -> met.refersTo(null));
        for (ArtScan.Found found : all) {
            add(found.object(), found.place());
        }
        earlier.forEach(this::note);
        // A place that holds several textures, such as a field of each of many objects, names none of them.
        textures.forEach((texture, art) -> {
            if (art.file == null && art.name != null && texturesNamed(art.name).size() > 1) {
                art.name = null;
            }
        });
        texturesByName
                .keySet()
                .removeIf(name -> name.startsWith("@") && texturesNamed(name).size() > 1);
        scans += asked ? 0 : 1;
        long end = System.nanoTime();
        pausedUntil = end + (end - start) * PAUSE_PER_SCAN;
    }

    private void add(Object art, ArtPlace place) {
        String objectName = ArtKind.of(art.getClass()) == ArtKind.MAP_OBJECT ? MapObjectNames.of(art) : null;
        if (objectName != null) {
            byPlace.computeIfAbsent(objectName, first -> new ArrayList<>(1))
                    .add(new Placed(new WeakReference<>(art), place));
        }
        if (ArtKind.of(art.getClass()) == ArtKind.ATLAS) {
            Object regions = GdxFields.get(art, "regions");
            for (Object region : (Object[]) GdxFields.get(regions, "items")) {
                RegionArea page = RegionArea.of(region);
                if (page != null) {
                    note(page.texture()).atlas = System.identityHashCode(art);
                }
            }
        }
        RegionArea area = RegionArea.of(art);
        if (area == null || !textureClass.isInstance(area.texture())) {
            return;
        }
        TextureArt sheet = note(area.texture());
        ArtKind kind = ArtKind.of(art.getClass());
        if (kind == ArtKind.TEXTURE && sheet.name == null && place.isKnown()) {
            sheet.name = "@" + place;
            index(art, sheet);
        } else if (kind.isRegion()) {
            sheet.add(art, area, place);
        } else if (kind != ArtKind.SPRITE && kind != ArtKind.TEXTURE) {
            Placed placed = new Placed(new WeakReference<>(art), place);
            places.computeIfAbsent(System.identityHashCode(art), first -> new ArrayList<>(1))
                    .add(placed);
            byPlace.computeIfAbsent(place.toString(), first -> new ArrayList<>(1))
                    .add(placed);
        }
    }

    /** The textures that the game was last found to hold, and those that have a number for another reason. */
    public synchronized List<GameTexture> textures() {
        if (scans == 0 || System.nanoTime() - pausedUntil > 0) {
            scan(false);
        }
        List.copyOf(textures.keySet()).forEach(TextureCatalog::idOf);
        return TextureCatalog.all();
    }

    /** Searches the game anew, and gives every texture that is found a number in the {@link TextureCatalog}. */
    public synchronized ArtListing list() {
        scan(true);
        ArtLister lister = new ArtLister(this);
        List.copyOf(textures.keySet()).forEach(texture -> lister.addRegions(texture, note(texture)));
        List.copyOf(places.values())
                .forEach(alike ->
                        alike.forEach(each -> lister.addAnimation(each.object().get(), each.place())));
        return lister.finish();
    }

    /** The name of the texels that something shows. Null if their texture has none. */
    synchronized @Nullable String nameOf(Object art, RegionArea area) {
        TextureArt sheet = artOf(area.texture());
        if (sheet.name == null || art == area.texture()) {
            return sheet.name;
        }
        Object named = TextureArt.namedPartOf(art);
        TextureArt.Region region = sheet.match(named, area);
        String own = region == null ? TextureArt.atlasNameOf(named) : null;
        if (own != null && sheet.withKey(own).isEmpty()) {
            String name = sheet.name + REGION_MARK + own;
            metInEntities.compute(
                    name, (same, met) -> met != null && !met.refersTo(null) ? met : new WeakReference<>(named));
            return name;
        }
        return sheet.name + REGION_MARK + (region != null ? region.key() : sheet.boxOf(area));
    }
}
