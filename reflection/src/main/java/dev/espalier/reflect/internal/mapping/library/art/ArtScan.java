package dev.espalier.reflect.internal.mapping.library.art;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.LibraryClasses;
import dev.espalier.reflect.internal.mapping.library.LibraryContainer;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the art that a game holds, by following fields outwards from static ones. It runs none of the game's code, and
 * its work is bounded whatever the size of the game.
 */
final class ArtScan {
    private static final int MAX_OBJECTS = 100_000;

    private static final String TILES = GdxFields.GDX + "maps.tiled.tiles.";

    /** A longer array is followed only while it holds art. */
    private static final int MAX_OTHER_ITEMS = 1_024;

    /** Entities hold private copies of art, and may be millions. */
    private static final Pattern ENTITY_PART = Pattern.compile("com\\.artemis\\.(Component|Entity|ComponentManager"
            + "|EntityManager|BaseComponentMapper|EntitySubscription)|com\\.badlogic\\.ashley\\.core\\.(Component|Entity)"
            + "|com\\.github\\.quillraven\\.fleks\\.(Component|Entity|ComponentService|ComponentsHolder|EntityService)"
            + "|com\\.badlogic\\.gdx\\.(scenes\\.scene2d\\.Actor|utils\\.Pool)"
            + "|dev\\.espalier\\.ecs\\.internal\\.core\\.storage\\..*");

    private static final Pattern WITHOUT_ART = Pattern.compile("(org\\.lwjgl|espalier\\.agent|dev\\.espalier\\.reflect"
            + "|dev\\.espalier\\.(inspector\\.internal|ecs\\.internal\\.(inspect|bridge))"
            + "|com\\.badlogic\\.gdx\\.(math|physics))\\..*"
            + "|com\\.badlogic\\.gdx\\.graphics\\.(Color|g2d\\.BitmapFont\\$(BitmapFontData|Glyph))"
            + "|com\\.badlogic\\.gdx\\.maps\\.tiled\\.TiledMapTileLayer");

    private static final ClassValue<Boolean> IS_ENTITY_PART = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return ENTITY_PART.matcher(type.getName()).matches()
                    || Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                            .anyMatch(this::get);
        }
    };

    /** A field that may lead to art. Only the game's own fields give a place, so a library's has none. */
    private record Link(Field field, @Nullable ArtPlace place) {}

    private static final ClassValue<List<Link>> INSTANCE_LINKS = new ClassValue<>() {
        @Override
        protected List<Link> computeValue(Class<?> type) {
            Class<?> parent = type.getSuperclass();
            return parent == null || WITHOUT_ART.matcher(type.getName()).matches()
                    ? List.of()
                    : Stream.concat(links(type, false).stream(), get(parent).stream())
                            .toList();
        }
    };

    private static final ClassValue<List<Link>> STATIC_LINKS = new ClassValue<>() {
        @Override
        protected List<Link> computeValue(Class<?> type) {
            return links(type, true);
        }
    };

    /** An object, and the first place that led to it. */
    record Found(Object object, ArtPlace place) {}

    private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    private final Deque<Found> waiting = new ArrayDeque<>();
    private final List<Found> art = new ArrayList<>();
    private final boolean withEntities;
    private final @Nullable BiConsumer<Object, ArtPlace> everyPlace;

    private ArtScan(boolean withEntities, @Nullable BiConsumer<Object, ArtPlace> everyPlace) {
        this.withEntities = withEntities;
        this.everyPlace = everyPlace;
    }

    /** Reports any object outside the entities, once for each place that holds it, nearest first. */
    static void eachPlace(List<Class<?>> roots, BiConsumer<Object, ArtPlace> into) {
        eachPlace(roots, false, into);
    }

    static void eachPlace(List<Class<?>> roots, boolean withEntities, BiConsumer<Object, ArtPlace> into) {
        ArtScan scan = new ArtScan(withEntities, into);
        roots.forEach(root -> scan.reachStatics(root, null));
        scan.finish();
    }

    /** The art, nearest first. The classes must have been initialised. */
    static List<Found> from(List<Class<?>> roots, Class<?> textureClass, boolean withEntities) {
        ArtScan scan = new ArtScan(withEntities, null);
        roots.forEach(root -> scan.reachStatics(root, null));
        scan.finish();
        // Its list of the textures that were loaded comes last, since a position in that says nothing.
        scan.reachStatics(textureClass, ArtPlace.UNKNOWN);
        scan.finish();
        return scan.art;
    }

    private void reachStatics(Class<?> root, @Nullable ArtPlace place) {
        for (Link link : STATIC_LINKS.get(root)) {
            reach(ReflectiveFields.get(link.field(), root), place != null ? place : ArtPlace.of(link.field()));
        }
    }

    private void finish() {
        while (!waiting.isEmpty()) {
            open(waiting.remove());
        }
    }

    private static List<Link> links(Class<?> owner, boolean statics) {
        if (LibraryClasses.isPlatform(owner)) {
            return List.of();
        }
        boolean ofLibrary =
                owner.getName().startsWith(GdxFields.GDX) || owner.getName().startsWith("kotlin");
        try {
            return Arrays.stream(owner.getDeclaredFields())
                    .filter(field -> Modifier.isStatic(field.getModifiers()) == statics
                            && mayHoldArt(field.getType())
                            && field.trySetAccessible())
                    .map(field -> new Link(field, ofLibrary ? null : ArtPlace.of(field)))
                    .toList();
        } catch (LinkageError absentClass) {
            return List.of();
        }
    }

    private static boolean mayHoldArt(Class<?> type) {
        return type.isArray()
                ? mayHoldArt(type.getComponentType())
                : !type.isPrimitive()
                        && type != String.class
                        && type != Class.class
                        && type.getSuperclass() != Number.class;
    }

    private void reach(@Nullable Object object, ArtPlace place) {
        if (object == null
                || !mayHoldArt(object.getClass())
                || (!withEntities && IS_ENTITY_PART.get(object.getClass()))) {
            return;
        }
        if (everyPlace != null) {
            everyPlace.accept(object, place);
        }
        if ((seen.size() < MAX_OBJECTS || isArt(object)) && seen.add(object)) {
            waiting.add(new Found(object, place));
        }
    }

    private static boolean isArt(@Nullable Object object) {
        return object != null && ArtKind.of(object.getClass()) != ArtKind.NONE;
    }

    private void open(Found found) {
        Object object = found.object();
        ArtPlace place =
                object.getClass().getName().startsWith(TILES) && GdxFields.find(object, "id") instanceof Integer id
                        ? found.place().captioned("tile " + id)
                        : found.place();
        if (isArt(object)) {
            art.add(found);
        }
        try {
            openItems(object, place);
        } catch (ConcurrentModificationException | IndexOutOfBoundsException changedByAnotherThread) {
            return;
        }
        if (LibraryContainer.of(object.getClass()) == null) {
            for (Link link : INSTANCE_LINKS.get(object.getClass())) {
                reach(ReflectiveFields.get(link.field(), object), Objects.requireNonNullElse(link.place(), place));
            }
        }
    }

    private void openItems(Object object, ArtPlace place) {
        LibraryContainer container = LibraryContainer.of(object.getClass());
        if (object instanceof Object[] array) {
            items(Arrays.asList(array).iterator(), place);
        } else if (container != null && container.shape().like() == List.class) {
            items(
                    IntStream.range(0, container.size(object))
                            .mapToObj(i -> container.itemAt(object, i))
                            .iterator(),
                    place);
        } else if (container != null) {
            entries(container.storedEntries(object).iterator(), place);
        } else if (object instanceof AtomicReference<?> reference) {
            reach(reference.get(), place);
        } else if (object instanceof Optional<?> optional) {
            reach(optional.orElse(null), place);
        } else if (isPlainCollection(object.getClass())) {
            if (object instanceof Map<?, ?> map) {
                entries(map.entrySet().iterator(), place);
            } else if (object instanceof Collection<?> collection) {
                items(collection.iterator(), place);
            }
        }
    }

    /** A view or a wrapper could run the game's code, or wait for its lock. */
    private static boolean isPlainCollection(Class<?> type) {
        return type.getName().startsWith("java.util.")
                && (type.getName().indexOf('$') < 0
                        || type.getName().startsWith("java.util.ImmutableCollections$")
                        || type.getName().startsWith("java.util.Collections$Singleton")
                        || type.getName().equals("java.util.Arrays$ArrayList"));
    }

    private void items(Iterator<?> items, ArtPlace place) {
        for (int i = 0, others = 0; others < MAX_OTHER_ITEMS && items.hasNext(); i++) {
            Object item = items.next();
            others += isArt(item) ? 0 : 1;
            if (item != null && (everyPlace != null || !seen.contains(item))) {
                reach(item, place.item(i));
            }
        }
    }

    private void entries(Iterator<? extends Map.Entry<?, ?>> entries, ArtPlace place) {
        for (int others = 0; others < MAX_OTHER_ITEMS && entries.hasNext(); ) {
            Map.Entry<?, ?> entry = entries.next();
            Object key = entry.getKey();
            others += isArt(entry.getValue()) ? 0 : 1;
            if (key instanceof String text) {
                reach(entry.getValue(), place.entry(text));
            } else if (key instanceof Enum<?> constant) {
                reach(entry.getValue(), place.entry(constant.name()));
            } else {
                reach(entry.getValue(), key instanceof Integer index ? place.item(index) : place);
            }
        }
    }
}
