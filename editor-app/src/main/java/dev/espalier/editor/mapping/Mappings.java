package dev.espalier.editor.mapping;

import dev.espalier.ecs.internal.assets.AssetLinks;
import dev.espalier.ecs.internal.viewport.Aspect;
import dev.espalier.ecs.internal.viewport.Frame;
import dev.espalier.ecs.internal.viewport.Mapping;
import dev.espalier.ecs.internal.viewport.NumericType;
import dev.espalier.ecs.internal.viewport.Slot;
import dev.espalier.ecs.internal.viewport.ViewportJob;
import dev.espalier.ecs.internal.viewport.Wanted;
import dev.espalier.editor.project.Project;
import dev.espalier.editor.project.TypeMapping;
import dev.espalier.inspector.internal.client.Request;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.feather.Feather;

/**
 * A project's mapping, resolved against a world's types.
 *
 * @param problems what was left out and why, each as a sentence
 */
public record Mappings(Mapping mapping, List<String> problems) {

    /** A type that the world lacks is not reported: another of the project's scenes may have it. */
    public static Mappings of(Optional<Project> project, Schema schema) {
        if (project.isEmpty()) {
            return new Mappings(Mapping.NONE, List.of());
        }
        List<Mapping.Type> types = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (TypeMapping each : project.get().settings().mappings()) {
            TypeDef type = find(schema, each.type());
            if (type != null) {
                types.add(read(
                        schema, type, each, problem -> problems.add("Mapping of " + each.type() + ": " + problem)));
            }
        }
        // Path.toUri would ask the disk whether it is a folder.
        String folder = project.get().assets().toAbsolutePath().toString().replace('\\', '/');
        String assets = new AssetLinks(null).resolve(null, folder.endsWith("/") ? folder : folder + "/");
        return new Mappings(new Mapping(types, assets, project.get().settings().pixelsPerUnit()), problems);
    }

    /** A game's own {@code Sprite} shares its short name with the standard one, which is never the one meant. */
    public static @Nullable TypeDef find(Schema schema, String name) {
        TypeDef exact = schema.find(name);
        if (exact != null) {
            return exact;
        }
        List<TypeDef> own = schema.candidates(name.substring(name.lastIndexOf('.') + 1)).stream()
                .filter(type -> !type.name().startsWith("dev.espalier.ecs."))
                .filter(type -> !name.contains(".") || type.form() == TypeDef.Form.UNTYPED)
                .toList();
        return own.size() == 1 ? own.get(0) : null;
    }

    public static Request<Frame> request(Wanted wanted) {
        return new Request<>(
                ViewportJob.METHOD,
                wanted.toValue(),
                null,
                reply -> Frame.decode(reply.result(), reply.data(), wanted.mapping()));
    }

    private static Mapping.Type read(Schema schema, TypeDef type, TypeMapping stored, Consumer<String> problems) {
        Map<Aspect, Slot> slots = new EnumMap<>(Aspect.class);
        Set<Mapping.Option> options = EnumSet.noneOf(Mapping.Option.class);
        for (Aspect aspect : Aspect.values()) {
            FieldPath path = stored.path(aspect);
            if (path == null) {
                continue;
            }
            try {
                Target target = Target.of(schema, type, path);
                if (!target.suits(aspect)) {
                    problems.accept(aspect.key() + " needs "
                            + (aspect.isText() ? "text" : aspect.isPoints() ? "a list of points" : "a number")
                            + ", but " + path + " holds " + target.kind());
                    continue;
                }
                boolean radians = aspect == Aspect.ROTATION
                        && choice(stored, "angle", target.angleUnit(), problems, "degrees", "radians");
                slots.put(aspect, new Slot(type.name(), target.path(), target.number(), radians ? 180 / Math.PI : 1));
                if (aspect == Aspect.IMAGE && target.isAssetPath()) {
                    options.add(Mapping.Option.BESIDE_SCENE);
                }
            } catch (ValueException e) {
                problems.accept(aspect.key() + ": " + e.getMessage());
            }
        }
        share(slots, Aspect.SCALE_X, Aspect.SCALE_Y);
        share(slots, Aspect.WIDTH, Aspect.HEIGHT);
        if (choice(stored, "space", "", problems, "world", "parent")) {
            options.add(Mapping.Option.FROM_PARENT);
        }
        if (choice(stored, "origin", "", problems, "center", "corner")) {
            options.add(Mapping.Option.AT_CORNER);
        }
        if (choice(stored, "size", "", problems, "bounds", "image")) {
            options.add(Mapping.Option.NATURAL_SIZE);
        }
        boolean iconIsFile = stored.icon().contains(".");
        if (!iconIsFile && !stored.icon().isEmpty() && icon(stored.icon()) == null) {
            problems.accept("there is no icon named " + stored.icon());
        }
        String image = stored.stored().get("atlas") instanceof Value.Text atlas
                ? atlas.value()
                : iconIsFile ? stored.icon() : "";
        if (slots.containsKey(Aspect.REGION) && !slots.containsKey(Aspect.IMAGE) && image.isEmpty()) {
            problems.accept("a region needs an atlas");
        }
        return new Mapping.Type(type.name(), slots, options, image, iconIsFile ? "" : stored.icon());
    }

    public static @Nullable Ikon icon(String name) {
        return Arrays.stream(Feather.values())
                .filter(icon -> icon.getDescription().equals("fth-" + name))
                .findFirst()
                .orElse(null);
    }

    /** One field may stand for both axes. */
    private static void share(Map<Aspect, Slot> slots, Aspect first, Aspect second) {
        Slot one = slots.getOrDefault(first, slots.get(second));
        if (one != null) {
            slots.putIfAbsent(first, one);
            slots.putIfAbsent(second, one);
        }
    }

    /** Whether a key has the second of its two values. */
    private static boolean choice(
            TypeMapping stored, String key, String otherwise, Consumer<String> problems, String usual, String other) {
        Value given = stored.stored().get(key);
        if (!given.isNull() && !given.equals(Value.of(usual)) && !given.equals(Value.of(other))) {
            problems.accept(key + " is \"" + usual + "\" or \"" + other + "\", not " + given);
        }
        return given.isNull() ? otherwise.equals(other) : given.equals(Value.of(other));
    }

    /** Whether a list of points is declared as bare numbers. */
    public static boolean holdsNumbers(Schema schema, Slot points) {
        TypeDef type = schema.find(points.component());
        Kind item = type == null
                ? Kind.Scalar.ANY
                : Target.of(schema, type, points.path().index(0)).kind();
        return item != Kind.Scalar.ANY && isNumber(item);
    }

    static boolean isNumber(Kind kind) {
        return kind == Kind.Scalar.ANY || NumericType.isNumber(kind);
    }
}
