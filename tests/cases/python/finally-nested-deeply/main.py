def source():
    return "TAINT"


def sink(x):
    print(x)


def deep(flag):
    x = 'safe'
    other = 'safe'
    try:
        if flag == 0:
            return other
    finally:
        try:
            if flag == 1:
                return other
        finally:
            try:
                if flag == 2:
                    return other
            finally:
                x = source()
                try:
                    if flag == 3:
                        return other
                finally:
                    try:
                        if flag == 4:
                            return other
                    finally:
                        try:
                            if flag == 5:
                                return source()
                        finally:
                            try:
                                if flag == 6:
                                    return other
                            finally:
                                try:
                                    if flag == 7:
                                        return other
                                finally:
                                    try:
                                        if flag == 8:
                                            return other
                                    finally:
                                        try:
                                            if flag == 9:
                                                return other
                                        finally:
                                            try:
                                                if flag == 10:
                                                    return other
                                            finally:
                                                try:
                                                    if flag == 11:
                                                        return other
                                                finally:
                                                    sink(x)  # expect: flow
                                                    sink(other)  # expect: clean
    sink(x)  # expect: flow
    return other


def shallow(flag):
    x = 'safe'
    try:
        try:
            if flag:
                x = source()
                return
        finally:
            print(flag)
    finally:
        print(flag)
    sink(x)  # expect: clean


sink(deep(5))  # expect: flow
deep(-1)
shallow(False)
