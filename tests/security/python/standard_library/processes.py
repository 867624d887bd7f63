import asyncio
import os
import shlex
import subprocess

import paramiko
from flask import request


def through_a_shell():
    host = request.args["host"]
    os.system("ping " + host)  # expect: command-injection
    os.popen(f"dig {host}")  # expect: command-injection
    subprocess.run("ping %s" % host, shell=True)  # expect: command-injection
    subprocess.Popen(args="ping " + host, shell=True)  # expect: command-injection
    subprocess.check_output(["sh", "-c", "ping " + host])  # expect: command-injection
    os.system("ping " + shlex.quote(host))  # expect: clean
    os.system("ping -c %d localhost" % int(host))  # expect: clean
    subprocess.run("make", shell=True, input=host)  # expect: clean


def without_a_shell():
    word = request.args["word"]
    subprocess.run(word)  # expect: command-injection
    subprocess.run(word.split())  # expect: command-injection
    subprocess.run([word, "--version"])  # expect: command-injection
    subprocess.run(["grep", "--", word, "words.txt"])  # expect: clean
    subprocess.run(["grep", "--", word], shell=False)  # expect: clean
    subprocess.run(["echo"] + word.split())  # expect: clean


def built_in_steps():
    word = request.args["word"]
    shell = []
    shell.append("sh")
    shell.append("-c")
    shell.append(f"echo {word}")
    subprocess.run(shell)  # expect: command-injection
    direct = ["echo"]
    direct.append(word)
    subprocess.run(direct)  # expect: clean


async def in_the_background():
    host = request.args["host"]
    await asyncio.create_subprocess_shell("ping " + host)  # expect: command-injection
    await asyncio.create_subprocess_exec("ping", host)  # expect: clean


def over_ssh():
    unit = request.args["unit"]
    client = paramiko.SSHClient()
    client.exec_command("systemctl status " + unit)  # expect: command-injection
    client.exec_command("systemctl status " + shlex.quote(unit))  # expect: clean


def set_by_the_operator():
    os.system(os.environ["EDITOR"])  # expect: clean
