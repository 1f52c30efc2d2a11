package dev.espalier.editor.panels.viewport.mapping;

import dev.espalier.ecs.internal.inspect.viewport.AspectField;
import dev.espalier.ecs.internal.inspect.viewport.MappedAspect;
import dev.espalier.ecs.internal.inspect.viewport.ViewportMapping;
import dev.espalier.ecs.internal.level.assets.AssetUriResolver;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.TypeMapping;
import dev.espalier.reflect.internal.values.kinds.KindQueries;
import dev.espalier.reflect.internal.values.kinds.TypeMatching;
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
import java.util.Objects;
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
public record ResolvedMappings(ViewportMapping mapping, List<String> problems) {

    /** A type that the world lacks is not reported: another of the project's scenes may have it. */
    public static ResolvedMappings of(Optional<Project> project, Schema schema) {
        return of(project, schema, List.of(), 0);
    }

    /** Adds what is known from a game's picture, for the types that nothing else maps. The scale of bodies may be 0, for unknown. */
    public static ResolvedMappings of(
            Optional<Project> project, Schema schema, List<PositionBinding> bindings, double unitsPerMetre) {
        List<ViewportMapping.Type> given = GdxMappings.of(schema).stream()
                .map(each -> read(schema, Objects.requireNonNull(schema.find(each.type())), each, problem -> {}))
                .map(type -> unitsPerMetre > 0 && GdxMappings.isBody(type.name())
                        ? PositionBinding.scaled(type, unitsPerMetre)
                        : type)
                .toList();
        List<ViewportMapping.Type> builtIn = new ArrayList<>();
        for (PositionBinding binding : bindings) {
            TypeDef type = schema.find(binding.fields().type());
            if (type != null && given.stream().noneMatch(it -> it.name().equals(type.name()))) {
                builtIn.add(
                        PositionBinding.scaled(read(schema, type, binding.mapping(), problem -> {}), binding.scale()));
            }
        }
        builtIn.addAll(given);
        if (!bindings.isEmpty()) {
            for (TypeDef type : schema.types()) {
                TypeMapping alone = ScaleAndAngleGuesser.mappingOf(schema, type);
                if (alone != null && builtIn.stream().noneMatch(it -> it.name().equals(type.name()))) {
                    builtIn.add(read(schema, type, alone, problem -> {}));
                }
            }
        }
        if (project.isEmpty()) {
            return new ResolvedMappings(new ViewportMapping(builtIn, null, 1, unitsPerMetre), List.of());
        }
        List<ViewportMapping.Type> types = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (TypeMapping each : project.get().settings().mappings()) {
            TypeDef type = find(schema, each.type());
            if (type != null) {
                types.add(read(
                        schema, type, each, problem -> problems.add("Mapping of " + each.type() + ": " + problem)));
            }
        }
        types.addAll(builtIn);
        // Path.toUri would ask the disk whether it is a folder.
        String folder = project.get().assets().toAbsolutePath().toString().replace('\\', '/');
        String assets = new AssetUriResolver(null).resolve(null, folder.endsWith("/") ? folder : folder + "/");
        return new ResolvedMappings(
                new ViewportMapping(types, assets, project.get().settings().pixelsPerUnit(), unitsPerMetre), problems);
    }

    /** A full name also finds a type that a file leaves undeclared under its short name. */
    public static @Nullable TypeDef find(Schema schema, String name) {
        return TypeMatching.find(schema, name, type -> !name.contains(".") || type.form() == TypeDef.Form.UNTYPED);
    }

    private static ViewportMapping.Type read(
            Schema schema, TypeDef type, TypeMapping stored, Consumer<String> problems) {
        Map<MappedAspect, AspectField> slots = new EnumMap<>(MappedAspect.class);
        Set<ViewportMapping.Option> options = EnumSet.noneOf(ViewportMapping.Option.class);
        for (MappedAspect aspect : MappedAspect.values()) {
            FieldPath path = stored.path(aspect);
            if (path == null) {
                continue;
            }
            try {
                MappingTarget target = MappingTarget.of(schema, type, path);
                if (!target.suits(aspect)) {
                    problems.accept(aspect.key() + " needs "
                            + (aspect.isText() ? "text" : aspect.isPoints() ? "a list of points" : "a number")
                            + ", but " + path + " holds " + target.kind());
                    continue;
                }
                boolean radians = aspect == MappedAspect.ROTATION
                        && choice(stored, "angle", target.angleUnit(), problems, "degrees", "radians");
                slots.put(
                        aspect,
                        new AspectField(type.name(), target.path(), target.number(), radians ? 180 / Math.PI : 1));
                if (aspect == MappedAspect.IMAGE && target.isAssetPath()) {
                    options.add(ViewportMapping.Option.BESIDE_SCENE);
                }
            } catch (ValueException e) {
                problems.accept(aspect.key() + ": " + e.getMessage());
            }
        }
        share(slots, MappedAspect.SCALE_X, MappedAspect.SCALE_Y);
        share(slots, MappedAspect.WIDTH, MappedAspect.HEIGHT);
        if (choice(stored, "space", "", problems, "world", "parent")) {
            options.add(ViewportMapping.Option.FROM_PARENT);
        }
        if (choice(stored, "origin", "", problems, "center", "corner")) {
            options.add(ViewportMapping.Option.AT_CORNER);
        }
        if (choice(stored, "size", "", problems, "bounds", "image")) {
            options.add(ViewportMapping.Option.NATURAL_SIZE);
        }
        boolean iconIsFile = stored.icon().contains(".");
        if (!iconIsFile && !stored.icon().isEmpty() && icon(stored.icon()) == null) {
            problems.accept("there is no icon named " + stored.icon());
        }
        String image = stored.stored().get("atlas") instanceof Value.Text atlas
                ? atlas.value()
                : iconIsFile ? stored.icon() : "";
        if (slots.containsKey(MappedAspect.REGION) && !slots.containsKey(MappedAspect.IMAGE) && image.isEmpty()) {
            problems.accept("a region needs an atlas");
        }
        return new ViewportMapping.Type(type.name(), slots, options, image, iconIsFile ? "" : stored.icon());
    }

    public static @Nullable Ikon icon(String name) {
        return Arrays.stream(Feather.values())
                .filter(icon -> icon.getDescription().equals("fth-" + name))
                .findFirst()
                .orElse(null);
    }

    /** One field may stand for both axes. */
    private static void share(Map<MappedAspect, AspectField> slots, MappedAspect first, MappedAspect second) {
        AspectField one = slots.getOrDefault(first, slots.get(second));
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
    public static boolean holdsNumbers(Schema schema, AspectField points) {
        TypeDef type = schema.find(points.component());
        Kind item = type == null
                ? Kind.Scalar.ANY
                : MappingTarget.of(schema, type, points.path().index(0)).kind();
        return item != Kind.Scalar.ANY && isNumber(item);
    }

    static boolean isNumber(Kind kind) {
        return kind == Kind.Scalar.ANY || KindQueries.isNumber(kind);
    }
}
