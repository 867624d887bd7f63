import java.io.*;
import java.util.zip.ZipEntry;

/** Defences count in a program whose only input is an archive. */
class Unpack {
    void unpack(File folder, ZipEntry entry) throws IOException {
        String name = entry.getName();
        new FileOutputStream(new File(folder, new File(name).getName())); // expect: clean
        new FileOutputStream(new File(folder, name)); // expect: path-traversal
        if (!name.contains("..")) {
            new FileOutputStream(new File(folder, name)); // expect: clean
        }
    }

    void unpack(File folder, org.apache.tools.tar.TarEntry entry) throws IOException {
        new FileOutputStream(new File(folder, entry.getName())); // expect: path-traversal
        new FileInputStream(new File(folder, entry.getLinkName())); // expect: path-traversal
        new FileOutputStream(new File(folder, "size-" + entry.getSize())); // expect: clean
    }

    void unpack(File folder, org.apache.tools.zip.ZipEntry entry) throws IOException {
        new FileOutputStream(new File(folder, entry.getName())); // expect: path-traversal
    }

    void unpack(File folder, org.apache.commons.compress.archivers.sevenz.SevenZArchiveEntry entry) throws IOException {
        new FileOutputStream(new File(folder, entry.getName())); // expect: path-traversal
    }

    void unpack(File folder, net.lingala.zip4j.model.FileHeader entry) throws IOException {
        new FileOutputStream(new File(folder, entry.getFileName())); // expect: path-traversal
    }

    void unpack(File folder, com.github.junrar.rarfile.FileHeader entry) throws IOException {
        new FileOutputStream(new File(folder, entry.getFileName())); // expect: path-traversal
    }

    void unpack(File folder, java.util.jar.JarFile jar) throws IOException {
        jar.stream().forEach(entry -> new File(folder, entry.getName()).mkdirs()); // expect: path-traversal
        for (var entry : java.util.Collections.list(jar.entries())) {
            new FileOutputStream(new File(folder, entry.getName())); // expect: path-traversal
        }
        new FileOutputStream(new File(folder, jar.getName())); // expect: clean
    }

    void unpack(File folder, java.util.jar.JarInputStream jar) throws IOException {
        new FileOutputStream(new File(folder, jar.getNextJarEntry().getName())); // expect: path-traversal
    }

    void unpack(File folder, org.apache.commons.compress.archivers.tar.TarArchiveInputStream tar) throws IOException {
        new FileOutputStream(new File(folder, tar.getNextTarEntry().getName())); // expect: path-traversal
    }
}
