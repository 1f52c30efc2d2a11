package dev.espalier.editor.scene.tiled;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.level.geometry.ArgbColors;
import dev.espalier.ecs.level.TileProperty;
import dev.espalier.editor.scene.importing.ImportNode;
import dev.espalier.editor.scene.tiled.ExportedEntity.Component;
import dev.espalier.editor.scene.tiled.document.TiledElement;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.TypeNames;
import dev.espalier.reflect.schema.FieldDef;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Writes components as a class and properties. A property keeps the type that the original map or the Tiled project gives it. Any other nested
 * value is spread over {@linkplain SpreadProperties several plain properties}, since libGDX refuses a property of a class
 * that no Tiled project declares.
 */
final class TiledPropertyExporter {
    /** The components that the importers add, whose content is the map's own attributes. */
    private static final Pattern IMPORTERS = Pattern.compile(
            "Tiled(Text|Parallax|EmptyProperties|ProjectProperties|(Map|Layer|Object|Tileset)Info)|TileNotes|ImportedBackdrop");

    private static final Pattern LDTK_SETTINGS = Pattern.compile("Ldtk(Project|World|Level|Layer)Info");
    private static final Set<String> DISABLED =
            Set.of(TypeNames.ENTITY_DISABLED, TypeNames.DISABLED_ITSELF, TypeNames.COMPONENTS_DISABLED);
    private static final String NO_CLASS = "Properties";

    /** Where properties are being written, and what the original says of them. */
    private record Scope(
            @Nullable ExportedEntity entity,
            Path file,
            UnaryOperator<String> locate,
            Map<String, ImportNode> declared,
            Map<String, ImportNode> usual,
            boolean inClass) {
        Scope inside(Map<String, ImportNode> members) {
            return new Scope(entity, file, locate, members, Map.of(), true);
        }
    }

    private final TiledExportContext context;
    private final Schema schema;
    private final TiledPropertyDefaults defaults;

    /** The original's class names by their letters and digits, which is what a type's name keeps of them. */
    private final Map<String, String> classNames = new HashMap<>();

    /** For each class, the properties that any of its objects has in the original. */
    private final Map<String, Map<String, ImportNode>> usual = new HashMap<>();

    /** For each class, the properties that all of its objects set themselves in the original. */
    private final Map<String, Set<String>> alwaysSet = new HashMap<>();

    /** By a tileset's entity, the properties that anything in it has in the map that is being exported. */
    private final Map<String, Map<String, ImportNode>> ofTilesets = new HashMap<>();

    TiledPropertyExporter(TiledExportContext context) {
        this.context = context;
        schema = context.scene.world.schema();
        defaults = new TiledPropertyDefaults(context.types);
        TiledOriginal original = context.source;
        if (original != null) {
            original.elements.forEach((id, element) -> {
                List<ImportNode> holders =
                        List.of(original.templates.resolve(element).base(), element);
                String name = id.startsWith("layer") ? element.text("class") : TiledPropertyImporter.classOf(holders);
                classNames.putIfAbsent(letters(name), name);
                usual.computeIfAbsent(name, first -> new HashMap<>()).putAll(declared("", holders));
                Set<String> own = declared("", List.of(element)).keySet();
                alwaysSet.computeIfAbsent(name, first -> new HashSet<>(own)).retainAll(own);
            });
        }
        context.types.names().stream().sorted().forEach(name -> classNames.putIfAbsent(letters(name), name));
    }

    private static String letters(String name) {
        return name.replaceAll("[^\\p{L}\\p{N}]", "");
    }

    /**
     * Adds an entity's class and properties to its element.
     *
     * @param classKey {@code type} or {@code class}
     * @param holders the original's elements that it has properties from, with its own last
     * @param expressed the short names of the standard components that the element holds already, with spaces between
     */
    void give(
            TiledElement element,
            String classKey,
            ExportedEntity entity,
            List<ImportNode> holders,
            String expressed,
            Path file) {
        List<Component> rest = new ArrayList<>(entity.components);
        rest.removeIf(it -> isLeftOut(entity, it.type()) || ExportedEntity.isStandard(it.type(), expressed));
        String recorded = entity.get("TiledObjectInfo").text("className");
        String inherited = !recorded.isEmpty()
                ? recorded
                : classKey.equals("type")
                        ? TiledPropertyImporter.classOf(holders)
                        : holders.get(holders.size() - 1).text("class");
        Component main = rest.stream()
                .filter(it -> !TypeNames.isBuiltIn(it.type().name())
                        && !it.type().shortName().equals("LdtkTags")
                        && it.value() instanceof Value.Struct)
                .min(Comparator.comparingInt(it -> rank(it, entity, inherited, holders)))
                .filter(it -> rank(it, entity, inherited, holders) < Integer.MAX_VALUE)
                .orElse(null);
        String className = main == null ? "" : className(main.type(), inherited);
        Scope scope = new Scope(
                entity,
                file,
                path -> context.uri(entity, path),
                declared(inheritedFrom(className), holders),
                described(className, entity),
                false);
        List<TiledElement> properties = new ArrayList<>();
        if (main != null) {
            rest.remove(main);
            fields("", main.value().asStruct(), main.type(), scope, properties);
        }
        boolean spread = properties.stream()
                .anyMatch(it -> SpreadProperties.isPath(it.key())
                        && !Objects.requireNonNull(main).value().asStruct().has(it.key()));
        for (Component other : rest) {
            add(
                    other.type().shortName(),
                    withoutDefaults(other),
                    new Kind.Named(other.type().name()),
                    null,
                    scope,
                    properties);
            context.note(
                    entity,
                    "a Tiled element has one class, so " + other.type().shortName()
                            + " is kept in properties that start with that name");
        }
        if (spread) {
            context.note(entity, "its nested values are written as properties with names such as a.b and a[0]");
        }
        if (spread || !rest.isEmpty()) {
            String names = rest.stream().map(it -> it.type().shortName()).collect(Collectors.joining(" "));
            properties.add(plain(SpreadProperties.MARK, "string", Value.of(names)));
        }
        properties.sort(Comparator.comparing(TiledElement::key));
        checkInherited(entity, className, holders, properties);
        if (holders.get(holders.size() - 1).isAbsent()) {
            properties.removeIf(it -> isInherited(it, className, scope));
        }
        limitClassProperties(properties, className, scope);
        element.put(classKey, className).addAll("properties", properties);
    }

    /** An export spells out the defaults of a class, since libGDX may have no project to find them in. */
    private String inheritedFrom(String className) {
        return context.original == null ? "" : className;
    }

    /** One property of a class makes libGDX need the project, so an export has none that only repeats a default. */
    private void limitClassProperties(List<TiledElement> properties, String className, Scope scope) {
        if (context.original != null) {
            return;
        }
        Map<String, ImportNode> members = defaults.membersOf(className);
        Predicate<TiledElement> isNested = it -> it.get("type").asText().matches("class|list");
        properties.removeIf(isNested.and(
                it -> members.containsKey(it.key()) && defaults.isGivenBy(members.get(it.key()), it, scope.file)));
        if (properties.stream().anyMatch(it -> it.get("type").asText().equals("class"))) {
            context.note(scope.entity, "libGDX loads a property of a class only if it is given the Tiled project");
        }
    }

    /** What tells the types of an entity's properties where it inherits none of them. */
    private Map<String, ImportNode> described(String className, ExportedEntity entity) {
        Map<String, ImportNode> alike = usual.getOrDefault(className, Map.of());
        if (context.original != null) {
            return alike;
        }
        Map<String, ImportNode> all = new HashMap<>(alike);
        all.putAll(defaults.membersOf(className));
        TiledOriginal source = context.source;
        if (source != null) {
            TiledOriginal.Sheet sheet = source.tilesets.get(entity.id);
            ImportNode element = entity.equals(context.scene.root)
                    ? source.map
                    : sheet != null ? sheet.node() : source.elements.getOrDefault(entity.id, context.absent());
            all.putAll(declared("", List.of(element)));
        }
        return all;
    }

    /**
     * Whether a new element has a property already. A default stays only in a map whose objects of that class all set the
     * property, even to the default, as they must for a game that does not read the Tiled project.
     */
    private boolean isInherited(TiledElement property, String className, Scope scope) {
        ImportNode usualOne = scope.usual.get(property.key());
        boolean spelledOut = usualOne != null
                && context.original != null
                && alwaysSet.getOrDefault(className, Set.of()).contains(property.key())
                && defaults.isGivenBy(usualOne, property, scope.file);
        return scope.declared.containsKey(property.key())
                && defaults.isGivenBy(scope.declared.get(property.key()), property, scope.file)
                && !spelledOut;
    }

    private boolean isLeftOut(ExportedEntity entity, TypeDef type) {
        if (LDTK_SETTINGS.matcher(type.shortName()).matches()) {
            context.lost(entity, "LDtk's own settings and definitions are left out");
            return true;
        }
        if (DISABLED.contains(type.name())) {
            context.lost(entity, "a map has no disabled entities or components, so it is written as enabled");
            return true;
        }
        if (type.name().startsWith(TypeNames.PREFAB)) {
            if (type.name().equals(TypeNames.PREFAB_INSTANCE)) {
                context.note(
                        entity, "a prefab's instance is written as a plain object, which no longer follows the prefab");
            }
            return true;
        }
        return IMPORTERS.matcher(type.shortName()).matches();
    }

    /** Lower is the better choice for the element's one class. */
    private int rank(Component component, ExportedEntity entity, String inherited, List<ImportNode> holders) {
        TypeDef type = component.type();
        String spread = declared("", holders)
                .getOrDefault(SpreadProperties.MARK, context.absent())
                .text("value");
        if (List.of(spread.split(" ", -1)).contains(type.shortName())) {
            return Integer.MAX_VALUE;
        }
        if (className(type, inherited).equals(inherited)) {
            return 0;
        }
        return type.name().startsWith("tiled.") || type.name().startsWith("ldtk.")
                ? 1
                : type.shortName().equals(entity.name) ? 2 : 3;
    }

    private String className(TypeDef type, String inherited) {
        String name = type.name().startsWith("tiled.") ? type.name().substring("tiled.".length()) : type.shortName();
        if (!inherited.isEmpty()
                && (letters(name).matches(letters(inherited) + "(Data)*")
                        || inherited.matches(".*[.:]" + Pattern.quote(name)))) {
            return inherited;
        }
        String stem = name.replaceFirst("Data$", "");
        boolean clashed = ArchiveFiles.STANDARD_COMPONENTS.stream()
                .anyMatch(it -> it.getSimpleName().equals(stem));
        return name.equals(NO_CLASS) ? "" : classNames.getOrDefault(letters(name), clashed ? stem : name);
    }

    private Value withoutDefaults(Component component) {
        if (!TypeNames.isStandard(component.type().name()) || !(component.value() instanceof Value.Struct struct)) {
            return component.value();
        }
        Value.Struct.Builder set = Value.struct();
        component.type().fields().stream()
                .filter(field -> !struct.get(field.name()).equals(schema.defaultOf(field)))
                .forEach(field -> set.put(field.name(), struct.get(field.name())));
        return set.build();
    }

    private void checkInherited(
            ExportedEntity entity, String className, List<ImportNode> holders, List<TiledElement> properties) {
        List<ImportNode> above = holders.subList(0, holders.size() - 1);
        Set<String> missing =
                new TreeSet<>(declared(inheritedFrom(className), above).keySet());
        properties.forEach(it -> missing.remove(it.key()));
        if (className.isEmpty() && !TiledPropertyImporter.classOf(above).isEmpty()) {
            missing.add("its class");
        }
        missing.forEach(name ->
                context.lost(entity, name + " comes from its template, tile or class, so it cannot be removed"));
    }

    /** The descriptions of a class's members and of the holders' properties, by name. */
    private Map<String, ImportNode> declared(String className, List<ImportNode> holders) {
        Map<String, ImportNode> declared = defaults.membersOf(className);
        for (ImportNode holder : holders) {
            ImportNode properties = holder.get("properties");
            if (properties.value() instanceof Value.Struct) {
                properties
                        .keys()
                        .forEach(name -> declared.put(
                                name,
                                ImportNode.root(
                                        holder.file(),
                                        Value.struct()
                                                .put(
                                                        "type",
                                                        holder.get("propertytypes")
                                                                .text(name))
                                                .build())));
            } else {
                properties.items().forEach(it -> declared.put(it.text("name"), it));
            }
        }
        return declared;
    }

    /** A description of the project's class or enum that a field was imported from; absent if there is none. */
    private ImportNode describedByProject(Kind kind) {
        if (!(kind instanceof Kind.Named named) || !named.type().startsWith("tiled.")) {
            return context.absent();
        }
        String stem = letters(named.type().substring("tiled.".length()));
        ImportNode type = context.types.named(
                classNames.getOrDefault(stem, classNames.getOrDefault(stem.replaceFirst("(Data|Enum)$", ""), "")));
        String stored = type.text("type").equals("enum") ? type.text("storageType") : type.text("type");
        return stored.isEmpty()
                ? context.absent()
                : ImportNode.root(
                        context.target,
                        Value.struct()
                                .put("type", stored)
                                .put("propertytype", type.text("name"))
                                .build());
    }

    private void fields(
            String prefix, Value.Struct struct, @Nullable TypeDef type, Scope scope, List<TiledElement> into) {
        struct.fields().forEach((key, value) -> {
            FieldDef field = type == null ? null : type.field(key);
            // The import puts an underscore before a name that a field cannot have.
            String name = key.equals("_") || key.startsWith("_$") ? key.substring(1) : key;
            add(prefix + name, value, field == null ? Kind.Scalar.ANY : field.kind(), field, scope, into);
        });
    }

    private void add(
            String name,
            Value value,
            Kind declaredKind,
            @Nullable FieldDef field,
            Scope scope,
            List<TiledElement> into) {
        if (isUnset(name, value, scope)) {
            return;
        }
        Kind kind = schema.bare(declaredKind);
        ImportNode description = scope.declared.getOrDefault(name, scope.usual.getOrDefault(name, context.absent()));
        description = description.isAbsent() ? describedByProject(kind) : description;
        String type = description.text("type");
        String custom = TiledPropertyDefaults.customTypeOf(description);
        if (value instanceof Value.Struct struct) {
            if (type.equals("class") || scope.inClass) {
                List<TiledElement> members = new ArrayList<>();
                fields(
                        "",
                        struct,
                        schema.structOf(kind, value),
                        scope.inside(defaults.membersIn(custom, description)),
                        members);
                defaults.dropUnsetMembers(members, custom, description, scope.file);
                into.add(named(name, "class")
                        .put("propertytype", custom.isEmpty() ? null : custom)
                        .addAll("properties", members));
            } else {
                fields(name + ".", struct, schema.structOf(kind, value), scope, into);
            }
        } else if (value instanceof Value.Items list) {
            Kind item = kind instanceof Kind.ListOf of
                    ? of.item()
                    : kind instanceof Kind.SetOf of ? of.item() : Kind.Scalar.ANY;
            if (type.equals("list") || scope.inClass) {
                into.add(named(name, "list").addAll("items", items(list, item, field, description, scope)));
            } else {
                for (int i = 0; i < list.items().size(); i++) {
                    add(name + "[" + i + "]", list.items().get(i), item, field, scope, into);
                }
            }
        } else if (value instanceof Value.Ref ref) {
            into.add(plain(name, "object", Value.of(objectId(HandleBits.parse(ref.target()), scope))));
        } else if (value.isNull()) {
            if (type.isEmpty() && field != null) {
                type = field.isColor() ? "color" : kind == Kind.Scalar.ENTITY ? "object" : "";
            }
            if ((scope.declared.containsKey(name) || wasEmpty(name, scope))
                    && (type.equals("object") || type.equals("color") || !custom.isEmpty())
                    && !type.equals("int")
                    && !type.equals("class")) {
                into.add(plain(name, type, type.equals("object") ? Value.of(0) : Value.of(""))
                        .put("propertytype", custom.isEmpty() ? null : custom));
            }
        } else {
            String implied =
                    field != null && field.isColor() ? "color" : field != null && field.isAssetPath() ? "file" : "";
            into.add(scalar(
                    name,
                    value,
                    kind == Kind.Scalar.FLOAT || kind == Kind.Scalar.DOUBLE ? "float" : implied,
                    description,
                    scope));
        }
    }

    /** An import gives each object every field that any object of its class has, and leaves empty those that it lacks. */
    private boolean isUnset(String name, Value value, Scope scope) {
        boolean empty = value.equals(Value.of(""))
                || (value instanceof Value.Items list && list.items().isEmpty());
        return empty
                && !scope.inClass
                && !scope.declared.containsKey(name)
                && !wasEmpty(name, scope)
                && (context.original != null
                        || (scope.entity != null
                                && scope.entity.components.stream()
                                        .anyMatch(it -> it.type().name().startsWith("tiled."))));
    }

    /** Whether the element that an entity was imported from had this property, with no value. */
    private static boolean wasEmpty(String name, Scope scope) {
        return scope.entity != null
                && !scope.inClass
                && scope.entity.get("TiledEmptyProperties").list("names").stream()
                        .anyMatch(it -> it.text().equals(name));
    }

    private List<TiledElement> items(
            Value.Items list, Kind kind, @Nullable FieldDef field, ImportNode description, Scope scope) {
        List<ImportNode> described =
                description.get("value").value() instanceof Value.Items ? description.list("value") : List.of();
        List<TiledElement> items = new ArrayList<>();
        for (int i = 0; i < list.items().size(); i++) {
            ImportNode like = described.isEmpty() ? context.absent() : described.get(Math.min(i, described.size() - 1));
            String key = Integer.toString(i);
            add(
                    key,
                    list.items().get(i),
                    kind,
                    field,
                    scope.inside(like.value() instanceof Value.Struct ? Map.of(key, like) : Map.of()),
                    items);
        }
        items.forEach(item -> item.remove("name"));
        return items;
    }

    private int objectId(long handle, Scope scope) {
        ExportedEntity target = context.scene.find(handle);
        if (target != null && target.role == ExportedEntity.Role.OBJECT) {
            return context.ids.numberOf("object", target.id);
        }
        context.lost(
                scope.entity, "a property can refer only to an object of the same map, so a reference is left empty");
        return 0;
    }

    /** {@code implied} is the type that the value's field calls for, if it calls for one. */
    private TiledElement scalar(String name, Value value, String implied, ImportNode description, Scope scope) {
        String declared = description.text("type");
        String custom = TiledPropertyDefaults.customTypeOf(description);
        if (value instanceof Value.Bool) {
            return plain(name, "bool", value);
        }
        if (value instanceof Num number) {
            boolean whole = number.asDouble() == (int) number.asDouble();
            if (whole && (declared.equals("int") || declared.equals("object"))) {
                return plain(name, declared, Value.of((int) number.asDouble()))
                        .put("propertytype", custom.isEmpty() ? null : custom);
            }
            return declared.equals("float") || implied.equals("float") || !whole
                    ? plain(name, "float", value)
                    : plain(name, "int", value);
        }
        String text = value.asText();
        if (!custom.isEmpty() && !declared.equals("class")) {
            int index = context.types.named(custom).list("values").stream()
                    .map(ImportNode::text)
                    .toList()
                    .indexOf(text);
            boolean numbered = declared.equals("int") && index >= 0;
            return plain(name, numbered ? "int" : "string", numbered ? Value.of(index) : value)
                    .put("propertytype", custom);
        }
        if ((implied.equals("color") || declared.equals("color")) && text.matches("#\\p{XDigit}{3,8}")) {
            return plain(name, "color", Value.of(String.format(Locale.ROOT, "#%08x", ArgbColors.parse(text))));
        }
        if (implied.equals("file") || declared.equals("file")) {
            return plain(name, "file", Value.of(TiledExportContext.link(scope.locate.apply(text), scope.file)));
        }
        if (declared.equals("float") && text.matches("NaN|-?Infinity")) {
            return plain(name, "float", Value.of(text.toLowerCase(Locale.ROOT).replace("infinity", "inf")));
        }
        return plain(name, "string", Value.of(legible(text, scope.entity)));
    }

    /** Without the characters that XML cannot hold. */
    String legible(String text, @Nullable ExportedEntity entity) {
        if (text.codePoints().allMatch(TiledPropertyExporter::isLegible)
                || !TiledMapWriter.isXml(context.original, context.target)) {
            return text;
        }
        context.lost(entity, "XML cannot hold control characters, so they are left out of a text");
        return text.codePoints()
                .filter(TiledPropertyExporter::isLegible)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }

    private static boolean isLegible(int c) {
        return c == '\t'
                || c == '\n'
                || c == '\r'
                || (c >= ' ' && c != 0xfffe && c != 0xffff && (c < 0xd800 || c > 0xdfff));
    }

    private static TiledElement named(String name, String type) {
        return new TiledElement("property", name).put("name", name).put("type", type);
    }

    static TiledElement plain(String name, String type, Value value) {
        return named(name, type.isEmpty() ? "string" : type).put("value", value);
    }

    /** The properties of a tile, a shape or a terrain, over the defaults of its class. */
    List<TiledElement> of(
            String className, List<TileProperty> own, ImportNode origin, TiledTilesetTable.Entry tileset) {
        Map<String, TileProperty> all = new TreeMap<>();
        tileset.data.details().classes.stream()
                .filter(it -> it.name().equals(className))
                .flatMap(it -> it.properties().stream())
                .forEach(it -> all.put(it.name(), it));
        own.forEach(it -> all.put(it.name(), it));
        Scope scope = new Scope(
                tileset.entity,
                tileset.holder,
                tileset.data::locate,
                declared(className, List.of(origin)),
                context.original != null || tileset.entity == null
                        ? Map.of()
                        : ofTilesets.computeIfAbsent(tileset.entity.id, this::describedInTileset),
                false);
        List<TiledElement> properties = new ArrayList<>();
        all.values().forEach(it -> add(it.name(), it, scope, properties));
        limitClassProperties(properties, className, scope);
        return properties;
    }

    private Map<String, ImportNode> describedInTileset(String id) {
        TiledOriginal.Sheet sheet = context.source == null ? null : context.source.tilesets.get(id);
        List<ImportNode> holders = new ArrayList<>();
        if (sheet != null && sheet.node().get("tiles").value() instanceof Value.Items) {
            for (ImportNode tile : sheet.node().list("tiles")) {
                holders.addAll(tile.get("objectgroup").list("objects"));
                holders.add(tile);
            }
        }
        return declared("", holders);
    }

    private void add(String name, TileProperty property, Scope scope, List<TiledElement> into) {
        ImportNode description = scope.declared.getOrDefault(name, scope.usual.getOrDefault(name, context.absent()));
        if (property instanceof TileProperty.OfGroup group) {
            addGroup(name, group.value(), description, scope, into);
        } else if (property instanceof TileProperty.OfEntity it) {
            into.add(plain(
                    name,
                    "object",
                    Value.of(it.value() == null ? 0 : objectId(it.value().bits(), scope))));
        } else if (property instanceof TileProperty.OfBoolean it) {
            into.add(scalar(name, Value.of(it.value()), "", description, scope));
        } else if (property instanceof TileProperty.OfInt it) {
            into.add(scalar(
                    name,
                    Value.of(it.value()),
                    "",
                    description.text("type").equals("float") ? context.absent() : description,
                    scope));
        } else if (property instanceof TileProperty.OfFloat it) {
            into.add(scalar(
                    name,
                    Value.of(it.value()),
                    "float",
                    description.text("type").equals("float") ? description : context.absent(),
                    scope));
        } else if (property instanceof TileProperty.OfColor it) {
            into.add(scalar(name, Value.of(it.value()), "color", context.absent(), scope));
        } else if (property instanceof TileProperty.OfFile it) {
            into.add(scalar(name, Value.of(it.value()), "file", context.absent(), scope));
        } else if (property instanceof TileProperty.OfString it) {
            into.add(scalar(name, Value.of(it.value()), "", description, scope));
        }
    }

    private void addGroup(
            String name, List<TileProperty> parts, ImportNode description, Scope scope, List<TiledElement> into) {
        boolean list = description.text("type").equals("list")
                || (!parts.isEmpty() && parts.get(0).name().isEmpty());
        boolean nested = scope.inClass || description.text("type").equals(list ? "list" : "class");
        String custom = TiledPropertyDefaults.customTypeOf(description);
        List<TiledElement> members = nested ? new ArrayList<>() : into;
        Scope inner = nested ? scope.inside(defaults.membersIn(custom, description)) : scope;
        if (!nested) {
            context.note(
                    scope.entity, "a tile's nested values are written as properties with names such as a.b and a[0]");
        }
        for (int i = 0; i < parts.size(); i++) {
            String step = list ? "[" + i + "]" : "." + parts.get(i).name();
            add(nested ? step.substring(1) : name + step, parts.get(i), inner, members);
        }
        if (nested && list) {
            members.forEach(item -> item.remove("name"));
        } else if (nested) {
            defaults.dropUnsetMembers(members, custom, description, scope.file);
        }
        if (nested) {
            into.add(named(name, list ? "list" : "class")
                    .put("propertytype", custom.isEmpty() ? null : custom)
                    .addAll(list ? "items" : "properties", members));
        }
    }
}
