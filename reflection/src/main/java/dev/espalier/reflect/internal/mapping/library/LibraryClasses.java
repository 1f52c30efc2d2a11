package dev.espalier.reflect.internal.mapping.library;

import dev.espalier.reflect.internal.access.ReflectiveFields;
import dev.espalier.reflect.internal.mapping.library.box2d.Box2dObjects;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Classifies library classes as plain data, shared assets, owned resources or engine internals. */
public final class LibraryClasses {
    private static final String GDX = "com.badlogic.gdx.";
    private static final String COLOR = GDX + "graphics.Color";
    private static final List<String> PLATFORM = List.of("java.", "javax.", "javafx.", "jdk.", "sun.", "com.sun.");
    private static final List<String> INTERNAL_STATE =
            List.of(GDX, "org.lwjgl.", "box2dLight.", "kotlin.jvm.", "kotlinx.coroutines.");
    private static final Set<String> ENGINE_PARTS = Set.of(
            "com.artemis.World",
            "com.artemis.Entity",
            "com.artemis.BaseSystem",
            "com.artemis.BaseComponentMapper",
            "com.artemis.ComponentMapper",
            "com.artemis.EntitySubscription",
            "com.artemis.EntityTransmuter",
            "com.artemis.Archetype",
            "com.artemis.utils.Bag",
            "com.artemis.utils.IntBag",
            "com.badlogic.ashley.core.Engine",
            "com.badlogic.ashley.core.Entity",
            "com.badlogic.ashley.core.EntitySystem",
            "com.badlogic.ashley.core.ComponentMapper",
            "com.badlogic.ashley.core.Family",
            "com.badlogic.ashley.signals.Signal",
            "com.badlogic.ashley.utils.ImmutableArray",
            "com.github.quillraven.fleks.ComponentService",
            "com.github.quillraven.fleks.ComponentType",
            "com.github.quillraven.fleks.ComponentsHolder",
            "com.github.quillraven.fleks.EntityComponentContext",
            "com.github.quillraven.fleks.EntityService");

    /** A game class with one of these is the game's main object, which a component refers to but does not own. */
    private static final Predicate<Class<?>> WHOLE_GAME = descendsFrom("ApplicationListener", "Screen");

    /** Classes outside {@code gdx.math} whose whole state is in their fields. Subclasses must be listed too. */
    private static final Pattern GDX_DATA = Pattern.compile(Pattern.quote(GDX)
            + "(math\\..*|graphics\\.Color|graphics\\.g2d\\.(Animation|Sprite|TextureAtlas\\$AtlasSprite)|utils\\.Bits"
            + "|physics\\.box2d\\.(BodyDef|FixtureDef|Filter|MassData)|ai\\.fsm\\.(Default|Stack)StateMachine)");

    private static final Predicate<Class<?>> ASSET = descendsFrom(
            "graphics.GLTexture",
            "graphics.g2d.TextureRegion",
            "graphics.g2d.TextureAtlas",
            "graphics.g2d.BitmapFont",
            "graphics.g2d.NinePatch",
            "graphics.g2d.PolygonRegion",
            "graphics.g3d.Model",
            "graphics.glutils.ShaderProgram",
            "audio.Sound",
            "audio.Music",
            "files.FileHandle",
            "maps.Map",
            "maps.MapLayer",
            "maps.MapObject",
            "maps.tiled.TiledMapTile",
            "scenes.scene2d.ui.Skin",
            "scenes.scene2d.utils.Drawable",
            "utils.I18NBundle");

    private static final Predicate<Class<?>> FREED_WITH_OWNER = descendsFrom(
            "physics.box2d.Body",
            "physics.box2d.Fixture",
            "physics.box2d.Joint",
            "physics.bullet.collision.btCollisionObject",
            "physics.bullet.dynamics.btTypedConstraint",
            "physics.bullet.dynamics.btActionInterface",
            "physics.bullet.linearmath.btMotionState",
            "scenes.scene2d.Actor",
            "graphics.Mesh",
            "graphics.Pixmap",
            "graphics.glutils.GLFrameBuffer",
            "graphics.g2d.ParticleEffect",
            "graphics.g3d.particles.ParticleEffect",
            "graphics.g3d.environment.BaseLight",
            "utils.Timer$Task",
            "/box2dLight.Light");

    /** Each has the state of one owner, and is left to the garbage collector. */
    private static final Predicate<Class<?>> STATEFUL = descendsFrom(
            "ai.btree.Task",
            "ai.steer.SteeringBehavior",
            "graphics.g2d.BitmapFontCache",
            "graphics.g2d.GlyphLayout",
            "graphics.g2d.ParticleEmitter",
            "graphics.g2d.PolygonSprite",
            "graphics.g3d.ModelInstance",
            "graphics.g3d.decals.Decal",
            "graphics.g3d.utils.BaseAnimationController",
            "scenes.scene2d.Action",
            "utils.BinaryHeap",
            "utils.PooledLinkedList",
            "utils.SortedIntList",
            "utils.StringBuilder");

    private static final Predicate<Class<?>> DISPOSABLE = descendsFrom("utils.Disposable");

    private static final Predicate<Class<?>> BATCH =
            descendsFrom("graphics.g2d.Batch", "graphics.glutils.ShapeRenderer");

    private static final Predicate<Class<?>> CACHES_VERTICES =
            descendsFrom("math.Polygon", "math.Polyline", "graphics.g2d.Sprite");

    private static final ClassValue<Boolean> NATIVE = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return declaresNativeMethod(type);
        }
    };

    private static final ClassValue<Boolean> CLOSED = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            if (isPlatform(type) || isGdxData(type)) {
                return false;
            }
            Class<?> parent = type.getSuperclass();
            return ENGINE_PARTS.contains(type.getName())
                    || INTERNAL_STATE.stream().anyMatch(type.getName()::startsWith)
                    || WHOLE_GAME.test(type)
                    || hasNativeMethod(type)
                    || (parent != null && get(parent));
        }
    };

    private static final ClassValue<Set<Object>> CONSTANTS = new ClassValue<>() {
        @Override
        protected Set<Object> computeValue(Class<?> type) {
            Set<Object> constants = Collections.newSetFromMap(new IdentityHashMap<>());
            for (Field field : isGdxData(type) ? type.getDeclaredFields() : new Field[0]) {
                if (ReflectiveFields.isConstant(field)) {
                    constants.add(ReflectiveFields.get(field, type));
                }
            }
            return constants;
        }
    };

    private LibraryClasses() {}

    /** Whether this is a class of the JDK or of JavaFX. */
    public static boolean isPlatform(Class<?> type) {
        return type.getClassLoader() == ClassLoader.getPlatformClassLoader() || isPlatform(type.getName());
    }

    public static boolean isPlatform(String className) {
        return PLATFORM.stream().anyMatch(className::startsWith);
    }

    /** Whether objects of this class stand for native memory or an engine's inner state, and so are never looked into. */
    public static boolean isClosed(Class<?> type) {
        return CLOSED.get(type);
    }

    /** Whether objects of this class are loaded once and shared, as a texture is. A copy of their holder shares them. */
    public static boolean isAsset(Class<?> type) {
        return ASSET.test(type) && isClosed(type);
    }

    /** Whether an object of this class belongs to one holder and cannot be built anew, so that no copy may share it. */
    public static boolean isOwnedResource(Class<?> type) {
        return isFreedWithOwner(type) || STATEFUL.test(type);
    }

    /** Whether a game frees or unregisters such a resource when its holder goes, as it does a physics body. */
    public static boolean isFreedWithOwner(Class<?> type) {
        return FREED_WITH_OWNER.test(type);
    }

    /** As {@link #isFreedWithOwner}, except for a Box2D body or fixture, which undo builds again. */
    public static boolean isLostWithOwner(Class<?> type) {
        return isFreedWithOwner(type) && !Box2dObjects.isBodyOrFixture(type);
    }

    static boolean isDisposable(Class<?> type) {
        return DISPOSABLE.test(type);
    }

    /** Whether this is a game's anonymous implementation of an interface, or one of Kotlin's lambdas. */
    public static boolean isCallback(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        return parent == Object.class
                ? type.getName().matches(".*\\$\\d+") && !isClosed(type)
                : parent != null && parent.getName().startsWith("kotlin.jvm.internal.");
    }

    static boolean isBatch(Class<?> type) {
        return BATCH.test(type);
    }

    /** Tests for these classes and all their subtypes. A name is below libGDX's package, unless it starts with a slash. */
    private static Predicate<Class<?>> descendsFrom(String... names) {
        Set<String> roots = Arrays.stream(names)
                .map(name -> name.startsWith("/") ? name.substring(1) : GDX + name)
                .collect(Collectors.toSet());
        ClassValue<Boolean> answers = new ClassValue<>() {
            @Override
            protected Boolean computeValue(Class<?> type) {
                return roots.contains(type.getName())
                        || Stream.concat(Stream.ofNullable(type.getSuperclass()), Arrays.stream(type.getInterfaces()))
                                .anyMatch(this::get);
            }
        };
        return answers::get;
    }

    /** Whether this is one of the JDK's points and rectangles, whose fields are public. */
    public static boolean isPlatformData(Class<?> type) {
        return type.getName()
                .matches("java\\.awt\\.(Point|Dimension|Rectangle|geom\\.(Point|Rectangle)2D\\$(Float|Double))");
    }

    /** Whether this is an interface of libGDX that a game's own data may implement, such as a state machine's state. */
    public static boolean admitsData(Class<?> type) {
        return type.isInterface()
                && type.getName().startsWith(GDX)
                && !ASSET.test(type)
                && !WHOLE_GAME.test(type)
                && !isOwnedResource(type);
    }

    /** Whether this is a vector, a shape or a colour of libGDX. */
    public static boolean isMath(Class<?> type) {
        return type.getName().startsWith(GDX + "math.") || isColor(type);
    }

    public static boolean isGdxData(Class<?> type) {
        return GDX_DATA.matcher(type.getName()).matches();
    }

    /** Whether this is a shape or sprite, which caches its transformed vertices until {@code dirty} is set. */
    public static boolean cachesVertices(Class<?> type) {
        return CACHES_VERTICES.test(type);
    }

    /** Tells a sprite that its colour or one of its texture coordinates was written, which it keeps in its vertices too. */
    public static void afterWrite(Object owner, Field field) {
        String name = field.getName();
        if (cachesVertices(owner.getClass()) && name.matches("color|[uv]2?")) {
            try {
                owner.getClass()
                        .getMethod("set" + Character.toUpperCase(name.charAt(0)) + name.substring(1), field.getType())
                        .invoke(owner, ReflectiveFields.get(field, owner));
            } catch (NoSuchMethodException notASprite) {
                return;
            } catch (ReflectiveOperationException e) {
                throw ReflectiveFields.unchecked(e);
            }
        }
    }

    public static boolean isColor(Class<?> type) {
        return type.getName().equals(COLOR);
    }

    /** Whether the class itself declares a native method, and so is likely to hold an address. */
    public static boolean hasNativeMethod(Class<?> type) {
        return NATIVE.get(type);
    }

    private static boolean declaresNativeMethod(Class<?> type) {
        try {
            return Arrays.stream(type.getDeclaredMethods())
                    .mapToInt(Method::getModifiers)
                    .anyMatch(Modifier::isNative);
        } catch (LinkageError e) {
            // Some method mentions a class that is not on the class path; the fields are still of use.
            return false;
        }
    }

    /** Whether this is a mutable object that a whole program treats as a constant, as {@code Color.WHITE} is. */
    public static boolean isConstant(Object object) {
        return CONSTANTS.get(object.getClass()).contains(object);
    }
}
