package dev.espalier.inspector.internal.hooks;

import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes the calls into an engine's classes. They go through a <em>socket</em>: a class in the engine's own package and
 * loader, with one array of JDK types. So the game's loader never has to see the agent. The added code has no branch,
 * which leaves a method's stack frames as they were.
 */
final class Weaver {
    static final String LISTENERS = "listeners";

    private static final String ARRAY = Type.getDescriptor(BiPredicate[].class);
    private static final int EXTRA_STACK = 3;

    private final String socket;
    private final List<Site> sites;
    private final BitSet woven = new BitSet();

    Weaver(String socketClass, List<Site> sites) {
        this.socket = socketClass.replace('.', '/');
        this.sites = sites;
    }

    byte[] socketClass() {
        ClassWriter out = new ClassWriter(0);
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_SYNTHETIC;
        out.visit(Opcodes.V1_8, access, socket, null, Type.getInternalName(Object.class), null);
        out.visitField(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC | Opcodes.ACC_VOLATILE, LISTENERS, ARRAY, null, null);
        return out.toByteArray();
    }

    /** The sites that no class so far has had a place for. */
    synchronized List<Site> missed() {
        return sites.stream().filter(site -> !woven.get(sites.indexOf(site))).toList();
    }

    /** The class with its sites in, or null if it has none. */
    synchronized byte @Nullable [] weave(Class<?> type, byte[] bytes) {
        if (sites.stream().noneMatch(site -> site.owner() == type)) {
            return null;
        }
        ClassReader in = new ClassReader(bytes);
        ClassWriter out = new ClassWriter(in, 0);
        in.accept(
                new ClassVisitor(Opcodes.ASM9, out) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access,
                            String name,
                            String descriptor,
                            @Nullable String signature,
                            String @Nullable [] exceptions) {
                        MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
                        for (Site site : sites) {
                            if (site.owner() == type && site.method().equals(name)) {
                                code = new Splice(code, site);
                            }
                        }
                        return code;
                    }
                },
                0);
        return out.toByteArray();
    }

    private final class Splice extends MethodVisitor {
        private final Site site;

        Splice(MethodVisitor next, Site site) {
            super(Opcodes.ASM9, next);
            this.site = site;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (site.place() == Site.Place.ENTRY) {
                tell(1);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            if (site.place() == Site.Place.EXIT && opcode == Opcodes.RETURN) {
                tell(0);
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean onInterface) {
            if (name.equals(site.callee()) && descriptor.equals("()Z") && opcode == Opcodes.INVOKEVIRTUAL) {
                ask();
            } else {
                super.visitMethodInsn(opcode, owner, name, descriptor, onInterface);
            }
        }

        @Override
        public void visitMaxs(int maxStack, int maxLocals) {
            super.visitMaxs(maxStack + EXTRA_STACK, maxLocals);
        }

        private void tell(int local) {
            super.visitVarInsn(Opcodes.ALOAD, local);
            ask();
            super.visitInsn(Opcodes.POP);
        }

        /** Replaces the object on top of the stack by the listener's answer for {@code this} and it. */
        private void ask() {
            int number = sites.indexOf(site);
            woven.set(number);
            super.visitFieldInsn(Opcodes.GETSTATIC, socket, LISTENERS, ARRAY);
            super.visitIntInsn(Opcodes.BIPUSH, number);
            super.visitInsn(Opcodes.AALOAD);
            super.visitInsn(Opcodes.SWAP);
            super.visitVarInsn(Opcodes.ALOAD, 0);
            super.visitInsn(Opcodes.SWAP);
            super.visitMethodInsn(
                    Opcodes.INVOKEINTERFACE,
                    Type.getInternalName(BiPredicate.class),
                    "test",
                    "(Ljava/lang/Object;Ljava/lang/Object;)Z",
                    true);
        }
    }
}
